#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rcg/providers/models.hpp"

namespace rcg::commands {

// Lets code that asks for one verdict at a time have many calls at once. A new pair waits, unjudged; after
// `ask_waiting_pairs` that code is run again.
class BatchingJudge : public providers::Judge {
 public:
  explicit BatchingJudge(std::unique_ptr<providers::Judge> judge) : judge_(std::move(judge)) {}

  providers::Identity identity() override { return verdicts_.empty() ? providers::Identity() : judge_->identity(); }

  std::vector<providers::Verdict> judge(const std::vector<providers::Pair>& pairs) override {
    std::vector<providers::Verdict> verdicts;
    for (const providers::Pair& pair : pairs) {
      const auto known = verdicts_.find(key_of(pair));
      if (known == verdicts_.end()) waiting_.push_back(pair);
      verdicts.push_back(known == verdicts_.end() ? providers::Verdict() : known->second);
      if (verdicts.back().outcome == providers::Verdict::Outcome::unjudged) problem_ = verdicts.back().reasoning;
    }
    return verdicts;
  }

  // False if there were none.
  bool ask_waiting_pairs() {
    const std::vector<providers::Pair> pairs = std::exchange(waiting_, {});
    const std::vector<providers::Verdict> verdicts = judge_->judge(pairs);
    for (std::size_t i = 0; i < pairs.size(); ++i) verdicts_[key_of(pairs[i])] = verdicts[i];
    return !pairs.empty();
  }

  // Why a pair has gone unjudged since the last call, if one has.
  std::optional<std::string> take_problem() { return std::exchange(problem_, std::nullopt); }

 private:
  using Key = std::array<std::string, 6>;

  static Key key_of(const providers::Pair& pair) {
    return {pair.a.text, pair.a.context, pair.a.reading, pair.b.text, pair.b.context, pair.b.reading};
  }

  std::unique_ptr<providers::Judge> judge_;
  std::map<Key, providers::Verdict> verdicts_;
  std::vector<providers::Pair> waiting_;
  std::optional<std::string> problem_;
};

}  // namespace rcg::commands
