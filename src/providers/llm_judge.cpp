#include "providers/adapters.hpp"

namespace rcg::providers {
namespace {

// The answer is an enum, not a number, because providers enforce no bounds and small models write 85 for 0.85.
const std::vector<std::pair<std::string, double>> kCertainties{{"low", 0.55}, {"medium", 0.75}, {"high", 0.95}};

Task judging_task() {
  std::vector<std::string> certainties;
  certainties.reserve(kCertainties.size());
  for (const auto& certainty : kCertainties) certainties.push_back(certainty.first);
  return {
      "judge", "judging",
      "You compare two rules from the files that instruct an AI coding agent. Both are in force for the same files. "
      "Each comes with its context: the headings and lead-in above it. `hints` holds a parser's reading of each, "
      "which may be wrong.\n\n"
      "The verdict is \"incompatible\" if, in an ordinary situation that both rules cover, following one means "
      "breaking the other: they demand different outcomes of one decision.\n"
      "It is \"compatible\" if one course of action satisfies both. That includes rules about different things or "
      "different occasions, a rule that repeats or tightens the other, and an exception that either rule states.\n\n"
      "Give your reasoning first, in one or two sentences of English that name the decision at stake. Refer to the "
      "rules by what they say, not by their letters.",
      object_schema({{"reasoning", plain_schema("string")},
                     {"verdict", enum_schema({"compatible", "incompatible"})},
                     {"certainty", enum_schema(certainties)}})};
}

Verdict verdict_in(const Answer& answer) {
  if (!answer.problem.empty()) return {.reasoning = answer.problem};
  Verdict verdict{.outcome = answer.value["verdict"] == "incompatible" ? Verdict::Outcome::incompatible
                                                                       : Verdict::Outcome::compatible,
                  .reasoning = answer.value["reasoning"]};
  for (const auto& [certainty, confidence] : kCertainties) {
    if (answer.value["certainty"] == certainty) verdict.confidence = confidence;
  }
  return verdict;
}

class LlmJudge : public Judge {
 public:
  explicit LlmJudge(std::unique_ptr<Llm> llm) : llm_(std::move(llm)) {}

  Identity identity() override { return llm_->identity(); }

  std::vector<Verdict> judge(const std::vector<Pair>& pairs) override {
    const auto quoted = [](const RuleText& rule) { return Json{{"context", rule.context}, {"rule", rule.text}}; };
    std::vector<Question> questions;
    questions.reserve(pairs.size());
    for (const auto& [a, b] : pairs) {
      questions.push_back({{{"a", quoted(a)}, {"b", quoted(b)}}, {{"a", a.reading}, {"b", b.reading}}});
    }
    std::vector<Verdict> verdicts;
    for (const Answer& answer : llm_->ask(judging_task(), questions)) verdicts.push_back(verdict_in(answer));
    return verdicts;
  }

 private:
  std::unique_ptr<Llm> llm_;
};

}  // namespace

std::unique_ptr<Judge> llm_judge(std::unique_ptr<Llm> llm) { return std::make_unique<LlmJudge>(std::move(llm)); }

}  // namespace rcg::providers
