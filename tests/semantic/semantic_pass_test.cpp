#include "rcg/semantic/semantic_pass.hpp"

#include <gtest/gtest.h>

namespace rcg::semantic {
namespace {

// Has every reply: all rules are alike, and the judge leans to a contradiction.
class FullCache : public providers::ReplyCache {
 public:
  std::optional<providers::Reply> find_reply(const providers::ReplyKey& key) override {
    if (key.task == "embed") return {{"AACAPw=="}};  // the vector [1]
    return {{R"({"incompatible": true, "confidence": 0.7, "reasoning": ""})"}};
  }
  void put_replies(const providers::KeyedReplies& /*replies*/) override {}
};

TEST(SemanticPass, CalibratesALocalJudgeInAnyLetterCase) {
  const Corpus corpus{.statements = {{.text = "Address the reader as an expert.", .is_rule = true, .place = {"a.md"}},
                                     {.text = "Address the reader as a novice.", .is_rule = true, .place = {"b.md"}}}};
  const PairFilter filter{[](std::size_t, std::size_t) { return false; },
                          [](std::size_t, std::size_t) { return true; }};
  for (const char* judge : {"local", "Local", "LOCAL:owner/name"}) {
    FullCache cache;
    providers::Session models({.offline = true}, cache);
    const Proposal proposal = SemanticPass(models, {.judge = judge}).propose(corpus, std::nullopt, filter);
    EXPECT_EQ(proposal.pairs_judged, 1) << judge;
    EXPECT_TRUE(proposal.candidates.empty()) << judge;
  }
}

}  // namespace
}  // namespace rcg::semantic
