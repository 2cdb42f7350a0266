#include <fmt/format.h>

#include "e2e/catalogue.hpp"

namespace rcg::e2e {
namespace {

json rollup_of(const TempFolder& folder, const std::string& results, std::vector<std::string> options = {}) {
  folder.write("results.json", results);
  options.insert(options.begin(), {"rollup", "results.json"});
  return json_of(folder, options);
}

TEST(Rollup, ClustersTheExampleInDependencyOrder) {
  const TempFolder folder;
  copy_catalogue(folder);
  const json rollup = json_of(folder, {"rollup", "results.json"});
  ASSERT_EQ(rollup["clusters"].size(), 2);
  const json& onboarding = rollup["clusters"][0];
  ASSERT_THAT(names(onboarding["rules"]), ElementsAre("KYC-1", "REC-1", "KYC-2", "KYC-3", "KYC-4", "PAY-1", "PAY-2"));
  // The rules rated critical passed.
  EXPECT_EQ(onboarding["severity"], "high");
  EXPECT_EQ(onboarding["counts"], json::parse(R"({"fail": 2, "error": 0, "warn": 0, "pass": 4, "skipped": 1})"));
  EXPECT_THAT(names(onboarding["rules"][4]["failed_dependencies"]), ElementsAre("KYC-3"));
  EXPECT_EQ(rollup["clusters"][1]["severity"], "low");
  EXPECT_EQ(rollup["clusters"][1]["conflicts"].size(), 1);
  EXPECT_THAT(names(rollup["without_result"]), ElementsAre("PAY-3"));
  EXPECT_THAT(rcg_ok(folder, {"rollup", "results.json"}), AllOf(HasSubstr("LOG-1 (pass)"), HasSubstr("LOG-2 (fail)")));

  const json by_dependency = json_of(folder, {"rollup", "results.json", "--by", "depends_on"})["clusters"];
  ASSERT_EQ(by_dependency.size(), 4);
  EXPECT_EQ(by_dependency[1]["conflicts"], by_dependency[2]["conflicts"]);
  EXPECT_EQ(by_dependency[1]["conflicts"].size(), 1);
}

TEST(Rollup, AConflictShowsEvenIfTheOtherRuleWasNotRun) {
  const TempFolder folder;
  folder.write("AGENTS.md", std::string(kAlways) + kNever);
  const json conflict = rollup_of(folder, R"({"AGENTS.md:2": "fail"})")["clusters"][0]["conflicts"].at(0);
  for (const char* side : {"a", "b"}) {
    EXPECT_EQ(conflict[side]["outcome"], conflict[side]["line"] == 2 ? json("fail") : json());
  }
}

TEST(Rollup, AChainHoldsAcrossARuleWithoutAResultAndAWidelySharedEntityTiesNothing) {
  const TempFolder folder;
  std::string rules = entry("C", "depends_on: B") + entry("B", "depends_on: A") + entry("A");
  std::string results = "C: pass\nA: fail\n";
  for (int i = 0; i < 11; ++i) {
    rules += entry(fmt::format("R{}", i), "entities: [customer]");
    results += fmt::format("R{}: pass\n", i);
  }
  folder.write("rules.yaml", rules);
  const json rollup = rollup_of(folder, results);
  EXPECT_THAT(names(rollup["clusters"][0]["rules"]), ElementsAre("A", "C"));
  EXPECT_EQ(rollup["clusters"].size(), 12);
  EXPECT_THAT(each(rollup["diagnostics"], "code"), ElementsAre("widely_shared"));
}

TEST(Rollup, ReadsResultsAsProgramsWriteThem) {
  const TempFolder folder;
  folder.write("rules.yaml", entry("A"));
  const json expected = rollup_of(folder, R"([{"rule": "A", "status": "fail", "severity": "high"}])");
  EXPECT_EQ(expected["severity"], "high");
  for (const char* results :
       {R"({"run": 7, "results": [{"id": 1, "rule_id": "A", "result": "FAILED", "severity": "High"}]})",
        R"({"A": {"passed": false, "severity": "high", "message": null}})",
        "\xEF\xBB\xBF[\r\n\t{\"ruleId\": \"A\", \"outcome\": \"non-compliant\", \"severity\": \"high\"}\r\n]\r\n"}) {
    EXPECT_EQ(rollup_of(folder, results), expected) << results;
  }
}

TEST(Rollup, LosesNoResult) {
  const TempFolder folder;
  folder.write("rules.yaml", entry("A", "severity: low"));
  const json rollup =
      rollup_of(folder, R"({"A": "fail", "A": "pass", "X": {"status": "fail", "severity": "critical"}})");
  EXPECT_EQ(rollup["clusters"][0]["rules"][0]["outcome"], "fail");
  EXPECT_EQ(rollup["clusters"][0]["rules"][0]["results"].size(), 2);
  EXPECT_THAT(each(rollup["unmatched"], "rule"), ElementsAre("X"));
  EXPECT_THAT(each(rollup["diagnostics"], "code"), ElementsAre("unknown_rule"));
  EXPECT_EQ(rollup["severity"], "critical");
}

TEST(Rollup, AMistakeIsNamedWithItsLine) {
  const TempFolder folder;
  const auto error_for = [&](const std::string& results) {
    folder.write("results.json", results);
    return rcg_error(folder, {"rollup", "results.json"});
  };
  EXPECT_THAT(error_for("[\n{\"rule\": \"A\", \"status\": \"meh\"}]"),
              HasSubstr("results.json:2: \"meh\" is no status"));
  EXPECT_THAT(error_for(R"([{"rule": "A", "status": "fail", "severity": "huge"}])"), HasSubstr("no severity"));
  EXPECT_THAT(error_for(R"([{"rule": "A"}])"), HasSubstr("has no `status`"));
  EXPECT_THAT(error_for(R"([{"status": "pass"}])"), HasSubstr("needs `rule`"));
  EXPECT_THAT(error_for(R"({"schema": 2, "results": []})"), HasSubstr("schema 1"));
  EXPECT_THAT(error_for(R"([{"rule": "A", "status": "pass"},)"), HasSubstr("invalid"));
  EXPECT_THAT(error_for(""), HasSubstr("expected results"));
  EXPECT_THAT(rcg_error(folder, {"rollup", "results.json", "--by", "colour"}), HasSubstr("shares_entity"));
}

}  // namespace
}  // namespace rcg::e2e
