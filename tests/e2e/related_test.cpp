#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kOthers =
    "## Data\n\n- Always round prices upwards at checkout.\n- Give every invoice a sequential number.\n\n"
    "## Web\n\n- Escape user text in HTML.\n- Label both axes of a chart.\n";

// Whole copies would be reported as mirrors.
void commit_twins(const GitRepo& git) {
  git.write("AGENTS.md", kOthers);
  commit_file(git, ".cursorrules", std::string(kOthers) + "- Be brief.\n");
}

json related_after(const GitRepo& git, const std::string& file, const std::string& text) {
  git.write(file, text);
  git.git({"add", "--all"});
  const json report = json_of(git, {"diff", "--staged"});
  EXPECT_EQ(report.at("status"), "pass");
  return report.at("related");
}

TEST(Related, ANewRuleIsShownBesideOneOnItsSubject) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kOthers);
  const json related = related_after(git, ".cursorrules", "- Give every invoice a random number.\n");
  ASSERT_EQ(related.size(), 1U);
  EXPECT_EQ(related[0]["to"][0]["text"], "Give every invoice a sequential number.");
  EXPECT_EQ(related[0]["to"][0]["basis"], "words");
  EXPECT_THAT(rcg_ok(git, {"diff", "--staged"}),
              AllOf(HasSubstr("1 loosely related pair"), Not(HasSubstr("sequential"))));
  EXPECT_THAT(rcg_ok(git, {"diff", "--staged", "--all"}),
              AllOf(HasSubstr("hint: on the same subject"), HasSubstr("sequential")));
  EXPECT_EQ(json_of(git, {"propose", "Always round prices downwards at checkout.", "--into",
                          "CLAUDE.md"})["related"][0]["to"][0]["text"],
            "Always round prices upwards at checkout.");
}

TEST(Related, NoneIsNamedWhereNoneIsCloseOrCanLoad) {
  const GitRepo git;
  commit_file(git, "web/AGENTS.md", kOthers);
  EXPECT_THAT(related_after(git, "api/AGENTS.md", "- Give every invoice a random number.\n"), IsEmpty());
  git.commit();
  EXPECT_THAT(related_after(git, "AGENTS.md", "- Always water the ficus.\n"), IsEmpty());
}

TEST(Related, ALeadComesFirstAndIsNoFinding) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", std::string(kOthers) + "\n## Rules\n\n- Never call `abort()` in parsers.\n");
  const json related = related_after(git, ".cursorrules", "- Always call `abort()`.\n");
  EXPECT_EQ(related.at(0)["to"][0]["basis"], "lead");
  EXPECT_EQ(related.at(0)["to"][0]["worth_reading"], true);
  EXPECT_THAT(rcg_ok(git, {"diff", "--staged"}), AllOf(HasSubstr("hint: these may disagree"), HasSubstr("in parsers")));
  const json report = json_of(git, {"check", "--leads"});
  EXPECT_THAT(report["findings"], IsEmpty());
  EXPECT_THAT(report["leads"].at(0)["doubt"].get<std::string>(), HasSubstr("in parsers"));
  EXPECT_FALSE(json_of(git, {"check"}).contains("leads"));
}

TEST(Related, AnEditOrARemovalNamesTheTwinThatItLeaves) {
  const GitRepo git;
  commit_twins(git);
  const std::string rule = "- Always round prices upwards at checkout.\n";
  for (const std::string replacement : {"- Always round prices downwards at checkout.\n", ""}) {
    std::string text = kOthers;
    const json related = related_after(git, "AGENTS.md", text.replace(text.find(rule), rule.size(), replacement));
    ASSERT_EQ(related.size(), 1U) << replacement;
    EXPECT_EQ(related[0]["removed"], replacement.empty());
    EXPECT_EQ(related[0]["to"][0]["basis"], "twin");
    EXPECT_EQ(related[0]["to"][0]["file"], ".cursorrules");
  }
}

TEST(Related, TheTwinsLeftInOneFileAreOneHint) {
  const GitRepo git;
  commit_twins(git);
  std::string text = kOthers;
  text.replace(text.find("upwards"), 2, "down");
  text.replace(text.find("invoice"), 7, "invoice and receipt");
  git.write("AGENTS.md", text);
  const std::string report = rcg_ok(git, {"diff", "HEAD"});
  EXPECT_THAT(report, testing::StartsWith("hint: 2 twins are left behind"));
  EXPECT_EQ(report.rfind("hint: "), 0U);
}

}  // namespace
}  // namespace rcg::e2e
