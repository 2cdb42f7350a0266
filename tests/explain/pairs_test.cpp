#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "harness/temp_folder.hpp"
#include "rcg/commands/explain.hpp"
#include "rcg/report/explain.hpp"
#include "rcg/support/text.hpp"

namespace rcg::explain {
namespace {

using Outcome = providers::Verdict::Outcome;

commands::RuleRef rule_in(const std::string& line) {
  const auto colon = line.find(": ");
  std::string text = line.substr(colon + 2);
  for (auto at = text.find("\\n"); at != std::string::npos; at = text.find("\\n")) text.replace(at, 2, "\n");
  return {line.substr(0, colon), 0, text};
}

// With no project around them.
Classification classify_texts(const commands::RuleRef& a, const commands::RuleRef& b,
                              const commands::TaskContext& context, providers::Judge* judge = nullptr) {
  const harness::TempFolder empty;
  engine::Workspace workspace({empty.path()}, {}, false);
  return commands::classify(workspace, {}, a, b, context, judge);
}

std::string label_and_winner(const Classification& result) {
  const std::string label(name_of(result.label));
  return result.basis ? label + " > " + (result.a_wins ? result.a : result.b).place.file : label;
}

TEST(Pairs, EachGetsItsLabelInEitherOrder) {
  std::ifstream table(RCG_PAIRS);
  std::vector<std::string> lines;
  for (std::string line; std::getline(table, line);) {
    if (!line.empty() && !line.starts_with('#')) lines.push_back(line);
  }
  std::set<Label> labels;
  for (std::size_t i = 0; i < lines.size(); i += 3) {
    const auto head = split(lines[i], '|');
    const commands::TaskContext occasion{std::string(trim(head.at(1))), head.size() > 2 ? std::string(head[2]) : ""};
    const commands::RuleRef one = rule_in(lines.at(i + 1));
    const commands::RuleRef other = rule_in(lines.at(i + 2));
    const Classification result = classify_texts(one, other, occasion);
    const std::string report = report::render(result, "json");
    EXPECT_EQ(label_and_winner(result), trim(head[0])) << report;
    EXPECT_EQ(report::render(classify_texts(other, one, occasion), "json"), report);
    labels.insert(result.label);
  }
  EXPECT_THAT(labels, testing::SizeIs(5));
}

class FixedJudge : public providers::Judge {
 public:
  explicit FixedJudge(Outcome outcome) : outcome_(outcome) {}

  providers::Identity identity() override { return {"test", "fixed"}; }

  std::vector<providers::Verdict> judge(const std::vector<providers::Pair>& pairs) override {
    asked_ += pairs.size();
    return std::vector<providers::Verdict>(pairs.size(), {outcome_, 0.8, "So I say."});
  }

  std::size_t asked() const { return asked_; }

 private:
  Outcome outcome_;
  std::size_t asked_ = 0;
};

TEST(Judge, DecidesIncompatibilityAndNothingElse) {
  const commands::RuleRef root = rule_in("AGENTS.md: Keep every reply brief.");
  const commands::RuleRef web = rule_in("web/AGENTS.md: Use pnpm.");
  FixedJudge objector(Outcome::incompatible);
  EXPECT_EQ(classify_texts(root, web, {"api/a.ts"}, &objector).label, Label::disjoint_applicability);
  EXPECT_EQ(objector.asked(), 0);

  const Classification result = classify_texts(root, web, {"web/a.ts"}, &objector);
  EXPECT_EQ(label_and_winner(result), "valid_override > web/AGENTS.md");
  EXPECT_EQ(result.incompatibility.reason, "test:fixed: So I say.");
}

TEST(Judge, IsAskedAboutATextThatTheExtractorCannotRead) {
  const commands::RuleRef remark = rule_in("AGENTS.md: This service was started in 2019.");
  FixedJudge objector(Outcome::incompatible);
  EXPECT_EQ(classify_texts(remark, rule_in("AGENTS.md: Use pnpm."), {"a.ts"}, &objector).label,
            Label::unresolved_conflict);
}

TEST(Judge, OverrulesTheDetectorsAndIsNotSecondGuessed) {
  const commands::RuleRef npm = rule_in("AGENTS.md: Use npm.");
  const commands::RuleRef pnpm = rule_in("AGENTS.md: Use pnpm.");
  FixedJudge lenient(Outcome::compatible);
  FixedJudge silent(Outcome::unjudged);
  EXPECT_EQ(classify_texts(npm, pnpm, {"a.ts"}).label, Label::unresolved_conflict);
  EXPECT_EQ(classify_texts(npm, pnpm, {"a.ts"}, &lenient).label, Label::compatible);
  EXPECT_EQ(classify_texts(npm, pnpm, {"a.ts"}, &silent).label, Label::insufficient_evidence);
}

}  // namespace
}  // namespace rcg::explain
