#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kMixed =
    "---\ndescription: Notes on the café\n---\n"
    "- The café opened in spring. Never commit the lockfile.\n\n"
    "| Room | Floor |\n|---|---|\n| Cellar | Lowest |\n\n"
    "```python\nprint(menu)\n```\n";

TEST(Statements, AllAreListedWithTheirColumnsButOnlyRulesCount) {
  const GitRepo repo;
  repo.write("AGENTS.md", kMixed);
  json report = json_of(repo, {"rules", "--statements"});
  EXPECT_THAT(each(report["statements"], "kind"),
              ElementsAre("description", "sentence", "sentence", "table_row", "code_line"));
  EXPECT_EQ(report["rule_count"], 1);
  ASSERT_EQ(report["rules"].size(), 1);
  EXPECT_EQ(report["rules"][0]["column"], 30);
  EXPECT_EQ(report["rules"][0]["end_column"], 55);
  EXPECT_FALSE(json_of(repo, {"rules"}).contains("statements"));
  EXPECT_THAT(rcg_ok(repo, {"rules"}), Not(HasSubstr("Cellar")));
  EXPECT_THAT(rcg_ok(repo, {"rules", "--statements"}), HasSubstr("Cellar"));
}

TEST(Statements, TheViewsAndTheGraphTellThemFromRules) {
  const GitRepo repo;
  repo.write("AGENTS.md", kMixed);
  repo.write("CLAUDE.md", kAlways);
  const auto answer = [&](const std::string& sql) { return rcg_ok(repo, {"query", sql}); };
  EXPECT_THAT(answer("SELECT count(*) || ' of which ' || sum(is_rule) FROM statements"), HasSubstr("6 of which 2"));
  EXPECT_THAT(answer(R"(SELECT count(*) || ' joined' FROM findings f JOIN rules a ON a.rule = f.a
                        JOIN statements b ON b.statement = f.b WHERE f."check" <> '' AND a.column > 0)"),
              HasSubstr("1 joined"));
  EXPECT_THAT(rcg_ok(repo, {"graph", "export", "--format", "json"}), Not(HasSubstr("Cellar")));
  EXPECT_THAT(rcg_ok(repo, {"explain"}), Not(HasSubstr("Cellar")));
}

TEST(Statements, AChangeToARemarkIsNoChangeOfTheRules) {
  const GitRepo repo;
  commit_file(repo, "AGENTS.md", std::string(kAlways) + "\nThe café opened in spring.\n");
  commit_file(repo, "AGENTS.md", std::string(kAlways) + "\nThe café opened in autumn. It was raining.\n");
  const json report = json_of(repo, {"diff", "HEAD~1..HEAD"});
  for (const char* list : {"added", "removed", "changed", "moved"})
    EXPECT_THAT(report["rules"][list], IsEmpty()) << list;
  EXPECT_EQ(json_of(repo, {"log"})["commits"].size(), 1);
}

TEST(Statements, BlameTracesEachRuleOfALineToItsOwnCommit) {
  const GitRepo repo;
  const std::string first = commit_file(repo, "AGENTS.md", "- Sign every release.\n");
  const std::string second = commit_file(repo, "AGENTS.md", "- Sign every release. It is quick. Never edit `dist/`.\n");
  const json rules = json_of(repo, {"blame", "AGENTS.md:1"})["rules"];
  ASSERT_THAT(each(rules, "text"), ElementsAre("Sign every release.", "Never edit `dist/`."));
  EXPECT_EQ(rules[0]["history"].back()["commit"]["id"], first);
  EXPECT_EQ(rules[1]["history"].back()["commit"]["id"], second);
}

}  // namespace
}  // namespace rcg::e2e
