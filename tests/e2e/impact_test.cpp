#include <fmt/format.h>

#include "e2e/catalogue.hpp"

namespace rcg::e2e {
namespace {

// "A depends_on B": each relation is that of the rule after it to the one before.
std::vector<std::string> paths(const json& affected) {
  std::vector<std::string> all;
  for (const json& rule : affected) {
    std::string& text = all.emplace_back();
    for (const json& step : rule["path"]) {
      if (step.contains("relation")) text += fmt::format(" {} ", step["relation"].get<std::string>());
      text += step["name"].is_null() ? step["file"].get<std::string>() : step["name"].get<std::string>();
    }
  }
  return all;
}

TEST(Impact, FollowsDependantsToTheEndAndNeverDependencies) {
  const TempFolder folder;
  folder.write("rules.yaml", entry("Z") + entry("A", "depends_on: Z") + entry("B", "depends_on: A") +
                                 entry("C", "depends_on: B") + entry("D", "depends_on: [C, E]") +
                                 entry("E", "depends_on: D"));
  const json impact = json_of(folder, {"impact", "A"});
  EXPECT_THAT(names(impact["origins"]), ElementsAre("A"));
  EXPECT_THAT(paths(impact["direct"]), ElementsAre("A depends_on B"));
  EXPECT_THAT(paths(impact["second_degree"]), ElementsAre("A depends_on B depends_on C"));
  EXPECT_THAT(names(impact["further"]), ElementsAre("D", "E"));
}

TEST(Impact, SharingReachesTwoStepsAndTheClosestTieIsShown) {
  const TempFolder folder;
  folder.write("rules.yaml", entry("A", "entities: [x], corner_cases: [leap day]") + entry("B", "entities: [x, y]") +
                                 entry("C", "entities: [x], corner_cases: [Leap day]") +
                                 entry("D", "entities: [y, z]") + entry("E", "entities: [z]") +
                                 entry("F", "supersedes: A"));
  const json impact = json_of(folder, {"impact", "a"});
  EXPECT_THAT(paths(impact["direct"]), ElementsAre("A supersedes F", "A shares_corner_case C", "A shares_entity B"));
  EXPECT_THAT(paths(impact["second_degree"]), ElementsAre("A shares_entity B shares_entity D"));
  EXPECT_EQ(impact["second_degree"][0]["path"][2]["detail"], "y");
  EXPECT_THAT(impact["further"], IsEmpty());
  EXPECT_THAT(paths(json_of(folder, {"impact", "F"})["direct"]), ElementsAre("F superseded_by A"));
}

TEST(Impact, ConflictsOfTheRuleAndOfThoseItAffects) {
  const GitRepo repo;
  repo.write("rules.yaml", entry("A") + "- {id: B, text: Always commit the lockfile., depends_on: A}\n");
  repo.write("AGENTS.md", kNever);
  EXPECT_THAT(paths(json_of(repo, {"impact", "A"})["conflicts"]),
              ElementsAre("A depends_on B conflicts_with AGENTS.md"));
  repo.git({"add", "--all"});
  rcg_ok(repo, {"accept", "--all", "--reason", "On purpose"});
  const json conflicts = json_of(repo, {"impact", "AGENTS.md"})["conflicts"];
  ASSERT_THAT(paths(conflicts), ElementsAre("AGENTS.md conflicts_with B"));
  EXPECT_EQ(conflicts[0]["path"][1]["accepted"], true);
}

TEST(Impact, TakesAnIdAFileALineOrLines) {
  const GitRepo repo;
  repo.write("AGENTS.md", kAlways);
  repo.write("web/CLAUDE.md", std::string(kHarmless) + kAlways + "- Never deploy on Fridays.\n");
  repo.symlink("GEMINI.md", "AGENTS.md");
  const auto origins = [&](const std::string& target, const std::string& folder = ".") {
    return json_of(repo, {"-C", folder, "impact", target})["origins"];
  };
  EXPECT_EQ(origins("./web/CLAUDE.md").size(), 3);
  EXPECT_EQ(origins("web/CLAUDE.md:2-3").size(), 2);
  EXPECT_EQ(origins("CLAUDE.md", "web").size(), 3);
  EXPECT_EQ(origins("../AGENTS.md:1", "web"), origins("GEMINI.md"));
  const json copy = origins("web/CLAUDE.md:2").at(0);
  EXPECT_EQ(copy["file"], "web/CLAUDE.md");
  EXPECT_THAT(each(copy["copies"], "file"), ElementsAre("AGENTS.md"));
  EXPECT_EQ(origins(copy["id"].get<std::string>().substr(0, 6)), origins("AGENTS.md"));

  EXPECT_THAT(rcg_error(repo, {"impact", "AGENTS.md:9"}), HasSubstr("no rule at AGENTS.md:9"));
  EXPECT_THAT(rcg_error(repo, {"impact", "nothing"}), HasSubstr("no rule's id, rule file or revision"));
  EXPECT_THAT(rcg_error(repo, {"impact"}), HasSubstr("name a rule"));
  EXPECT_THAT(rcg_error(repo, {"impact", "a..b", "--rev", "HEAD"}), HasSubstr("--rev"));
}

TEST(Impact, OfARangeStartsFromWhatChangedAndKeepsTheTiesThatItCut) {
  const GitRepo repo;
  const std::string rest = entry("B", "depends_on: A") + entry("D", "entities: [x]") + entry("F", "depends_on: E");
  commit_file(repo, "rules.yaml",
              rest + "- {id: A, text: Never deploy on Fridays.}\n" + entry("C", "entities: [x]") +
                  "- {id: E, text: Sign every release.}\n");
  repo.write("rules.yaml", rest + entry("C") + "- {id: E, text: Publish checksums.}\n- {id: G, text: Use tabs.}\n");
  const json uncommitted = json_of(repo, {"impact", "HEAD"});
  repo.commit();
  json impact = json_of(repo, {"impact", "HEAD~1..HEAD"});
  EXPECT_THAT(names(impact["origins"]), ElementsAre("C", "E", "G", "A"));
  EXPECT_THAT(each(impact["origins"], "change"), ElementsAre("relinked", "changed", "added", "removed"));
  ASSERT_THAT(paths(impact["direct"]), ElementsAre("E depends_on F", "A depends_on B", "C shares_entity D"));
  EXPECT_EQ(impact["direct"][0]["former"], false);
  EXPECT_EQ(impact["direct"][1]["former"], true);
  EXPECT_THAT(each(impact["diagnostics"], "code"), ElementsAre("unknown_dependency"));
  impact["target"] = "HEAD";
  EXPECT_EQ(impact, uncommitted);
  EXPECT_THAT(rcg_ok(repo, {"impact", "HEAD..HEAD"}), HasSubstr("changes no rule"));
  EXPECT_THAT(names(json_of(repo, {"impact", "A", "--rev", "HEAD~1"})["direct"]), ElementsAre("B"));
}

TEST(Impact, OfAGlossaryEditIsTheRulesThatItRelinks) {
  const GitRepo repo;
  commit_file(repo, "rules.yaml", entry("A", "entities: [client]") + entry("B", "entities: [customer]") + entry("C"));
  repo.write(".rcg/glossary.yaml", "terms:\n  customer: [client]\n");
  const json impact = json_of(repo, {"impact", "HEAD"});
  EXPECT_THAT(names(impact["origins"]), ElementsAre("A"));
  EXPECT_THAT(paths(impact["direct"]), ElementsAre("A shares_entity B"));
}

TEST(Impact, TextGivesEachPathInWords) {
  const TempFolder folder;
  copy_catalogue(folder);
  EXPECT_THAT(rcg_ok(folder, {"impact", "KYC-3"}), HasSubstr("PAY-2 depends on KYC-4, which depends on KYC-3"));
}

TEST(Analyses, UsersTextStaysTextInATerminal) {
  const TempFolder folder;
  const auto write = [&](const std::string& file, std::string_view pattern) {
    folder.write(file, fmt::format(fmt::runtime(pattern), kControlsInJson));
  };
  write("rules.json", R"([{{"id": "A{0}", "text": "Never log card numbers {0}", "entities": ["{0}"], "source": "9"}},
      {{"id": "B", "text": "Mask names.", "entities": ["{0}"], "depends_on": ["A{0}", "B", "{0}"]}}])");
  write("results.json", R"([{{"rule": "A{0}", "status": "fail", "message": "{0}"}}, {{"rule": "B", "status": "pass"}},
      {{"rule": "{0}", "status": "pass", "severity": "{0}"}}])");
  folder.write("POLICY.md", "Staff must lock \x1b[2J the doors.\n");
  using Words = std::vector<std::string>;
  for (const Words& command : {Words{"impact", "rules.json:1"}, Words{"plan"}, Words{"coverage", "POLICY.md"},
                               Words{"rollup", "results.json"}}) {
    EXPECT_THAT(run_rcg(folder, command).out, spells_out_controls()) << command.front();
  }
}

}  // namespace
}  // namespace rcg::e2e
