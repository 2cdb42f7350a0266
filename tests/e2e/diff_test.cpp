#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

class Diff : public testing::Test {
 protected:
  void commit(const std::string& file, const std::string& text) const {
    repo.write(file, text);
    repo.commit();
  }

  json last_commit() const { return json_of(repo, {"diff", "HEAD~1..HEAD"}); }

  std::vector<std::string> added_by(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "diff");
    return each(json_of(repo, arguments)["rules"]["added"], "file");
  }

  GitRepo repo;
};

TEST_F(Diff, FailsOnANewConflictAndPassesItsRemoval) {
  commit("AGENTS.md", kAlways);
  commit("CLAUDE.md", kNever);
  json forth = last_commit();
  EXPECT_EQ(forth["status"], "fail");
  EXPECT_EQ(forth["score_delta"], -0.5);
  EXPECT_EQ(forth["base"]["rule_count"], 1);
  EXPECT_THAT(each(forth["findings"]["introduced"], "type"), ElementsAre("direct_contradiction"));
  EXPECT_THAT(run_rcg(repo, {"diff", "HEAD~1", "HEAD"}).out, HasSubstr("--> CLAUDE.md:1 (MUST_NOT, added)"));

  json back = json_of(repo, {"diff", "HEAD..HEAD~1"});
  EXPECT_EQ(back["status"], "pass");
  EXPECT_EQ(back["findings"]["resolved"], forth["findings"]["introduced"]);
}

TEST_F(Diff, AnOldConflictIsNotIntroducedByTidying) {
  commit("AGENTS.md", std::string(kAlways) + "- Never commit the lockfile, becuase it is generated.\n");
  ASSERT_EQ(json_of(repo, {"check"})["status"], "fail");
  repo.remove("AGENTS.md");
  commit("CLAUDE.md",
         "# Git\n\n* Never commit the lockfile, because it is generated.\n* Always commit\n  the lockfile.\n");
  json report = last_commit();
  EXPECT_EQ(report["status"], "pass");
  EXPECT_THAT(report["findings"]["resolved"], IsEmpty());
  EXPECT_EQ(report["rules"]["moved"].size(), 1);
  EXPECT_THAT(each(report["rules"]["changed"][0]["changes"], "aspect"), ElementsAre("wording"));
}

TEST_F(Diff, ShowsAStrongerModalityAndAWiderScope) {
  commit(".cursor/rules/a.mdc", "---\nglobs: src/api/**\n---\n- You should commit the lockfile.\n");
  commit(".cursor/rules/a.mdc", "---\nglobs: src/**\n---\n- You must commit the lockfile.\n");
  EXPECT_THAT(each(last_commit()["rules"]["changed"][0]["changes"], "aspect"), ElementsAre("modality", "scope_wider"));
  EXPECT_THAT(run_rcg(repo, {"diff", "HEAD~1"}).out, HasSubstr("SHOULD -> MUST; wider scope: src/api/** -> src/**"));
}

TEST_F(Diff, AnOverrideTurnedIntoAConflictIsIntroduced) {
  repo.write("AGENTS.md", kAlways);
  commit("web/AGENTS.md", kNever);
  ASSERT_EQ(json_of(repo, {"check"})["status"], "pass");
  repo.remove("web");
  commit("AGENTS.md", std::string(kAlways) + kNever);
  json report = last_commit();
  EXPECT_EQ(report["status"], "fail");
  EXPECT_EQ(report["findings"]["introduced"][0]["milder"]["type"], "valid_override");
}

TEST_F(Diff, RangesAreGits) {
  commit("AGENTS.md", kHarmless);
  repo.git({"checkout", "-qb", "topic"});
  commit("topic/AGENTS.md", "- Always sort imports.\n");
  repo.git({"checkout", "-q", "main"});
  commit("main/AGENTS.md", "- Never log passwords.\n");
  repo.git({"checkout", "-q", "topic"});
  repo.write("staged/AGENTS.md", "- Always close files.\n");
  repo.git({"add", "."});
  repo.write("unstaged/AGENTS.md", "- Never deploy on Fridays.\n");

  EXPECT_THAT(added_by({"--staged"}), ElementsAre("staged/AGENTS.md"));
  EXPECT_THAT(added_by({"--staged", "HEAD~1"}), ElementsAre("staged/AGENTS.md", "topic/AGENTS.md"));
  EXPECT_THAT(added_by({"HEAD"}), ElementsAre("staged/AGENTS.md", "unstaged/AGENTS.md"));
  EXPECT_THAT(added_by({}), ElementsAre("staged/AGENTS.md", "topic/AGENTS.md", "unstaged/AGENTS.md"));
  EXPECT_THAT(added_by({"...main"}), ElementsAre("main/AGENTS.md"));

  json two_dots = json_of(repo, {"diff", "main..HEAD"});
  EXPECT_THAT(each(two_dots["rules"]["removed"], "file"), ElementsAre("main/AGENTS.md"));
  EXPECT_THAT(each(two_dots["diagnostics"], "message"), ElementsAre(HasSubstr("rcg diff main...HEAD")));
  json three_dots = json_of(repo, {"diff", "main...HEAD"});
  EXPECT_THAT(three_dots["rules"]["removed"], IsEmpty());
  EXPECT_THAT(three_dots["diagnostics"], IsEmpty());
}

TEST_F(Diff, TheFirstCommitIsComparedWithNothing) {
  repo.write("AGENTS.md", std::string(kAlways) + kNever);
  repo.git({"add", "."});
  EXPECT_EQ(json_of(repo, {"diff", "--staged"})["status"], "fail");
  EXPECT_EQ(json_of(repo, {"diff"})["status"], "fail");
}

TEST_F(Diff, EachSideHasItsOwnConfiguration) {
  repo.write("AGENTS.md", kAlways);
  repo.write("CLAUDE.md", kNever);
  commit(".rcg/config.yaml", "exclude: [CLAUDE.md]\n");
  commit(".rcg/config.yaml", "exclude: []\n");
  EXPECT_EQ(last_commit()["status"], "fail");
}

TEST_F(Diff, ABrokenConfigurationCanBeRepaired) {
  repo.write("AGENTS.md", kAlways);
  commit(".rcg/config.yaml", "exclued: []\n");
  commit(".rcg/config.yaml", "exclude: []\n");
  EXPECT_THAT(each(last_commit()["diagnostics"], "code"), ElementsAre("invalid_settings"));
}

TEST_F(Diff, MakingAFileUnreadableFailsOnce) {
  commit("AGENTS.md", kAlways);
  commit("AGENTS.md", std::string(kAlways) + "\xff\n");
  EXPECT_EQ(last_commit()["status"], "fail");
  commit("CLAUDE.md", kHarmless);
  EXPECT_EQ(last_commit()["status"], "warn");
}

TEST_F(Diff, ALongListIsSummarisedUnlessAllIsAskedFor) {
  commit("AGENTS.md", kAlways);
  std::string rules;
  for (int i = 0; i < 30; ++i) rules += "- Always document `function" + std::to_string(i) + "`.\n";
  commit("CLAUDE.md", rules);
  EXPECT_THAT(run_rcg(repo, {"diff", "HEAD~1"}).out,
              AllOf(HasSubstr("CLAUDE.md: 30 rules added"), HasSubstr("--all"), Not(HasSubstr("function29"))));
  EXPECT_THAT(run_rcg(repo, {"diff", "HEAD~1", "--all"}).out, HasSubstr("function29"));
}

}  // namespace
}  // namespace rcg::e2e
