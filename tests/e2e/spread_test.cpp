#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kAccepted = ".rcg/accepted.yaml";
constexpr const char* kEntryWithoutReach =
    "version: 1\naccepted:\n  - reason: Old\n    a: Always commit the lockfile.\n    b: Never commit the lockfile.\n";

// A conflict that is met in `old/` alone.
class Spread : public testing::Test {
 protected:
  Spread() {
    git.write("AGENTS.md", kAlways);
    git.write("old/main.c", "");
    git.write("new/main.c", "");
    commit_file(git, "old/CLAUDE.md", kNever);
  }

  int hook() const {
    git.git({"add", "--all"});
    const int status = run_rcg(git, {"hook", "run"}).status;
    EXPECT_EQ(run_rcg(git, {"diff", "--staged"}).status, status);
    return status;
  }

  json introduced() const { return json_of(git, {"diff", "--staged"})["findings"]["introduced"]; }
  void undo() const { git.git({"reset", "--hard"}); }

  GitRepo git;
};

TEST_F(Spread, ToOtherFilesOrAgentsIsIntroducedWhetherOpenOrAccepted) {
  for (const bool is_accepted : {false, true}) {
    if (is_accepted) commit_file(git, kAccepted, kEntryWithoutReach);
    for (const char* file : {"CLAUDE.md", "new/CLAUDE.md", "old/GEMINI.md"}) {
      git.write(file, kNever);
      EXPECT_EQ(hook(), 1) << file;
      EXPECT_EQ(run_rcg(git, {"check"}).status, is_accepted ? 0 : 1);
      undo();
    }
    git.symlink("GEMINI.md", "AGENTS.md");
    EXPECT_EQ(hook(), 1);
    undo();
  }
}

TEST_F(Spread, TheReportSaysWhereItIsNew) {
  git.write("new/CLAUDE.md", kNever);
  ASSERT_EQ(hook(), 1);
  EXPECT_EQ(introduced()[0]["new_reach"][0]["paths"], json::array({"new/**"}));
  EXPECT_THAT(run_rcg(git, {"hook", "run"}).out, AllOf(HasSubstr("reaches further"), HasSubstr("`new/**`")));
}

TEST_F(Spread, NarrowingItOrRenamingItsFolderIntroducesNothing) {
  git.remove("old/CLAUDE.md");
  git.write("old/part/CLAUDE.md", kNever);
  EXPECT_EQ(hook(), 0);
  undo();
  git.git({"mv", "old", "older"});
  EXPECT_EQ(hook(), 0);
}

TEST_F(Spread, AWiderGlobOrLoadingForEveryTaskCounts) {
  const auto rule = [](const std::string& front_matter) { return "---\n" + front_matter + "\n---\n" + kNever; };
  for (const auto& [before, after] :
       {std::pair("globs: \"src/*.ts\"", "globs: \"src/**\""), {"description: On releases", "alwaysApply: true"}}) {
    commit_file(git, ".cursor/rules/a.mdc", rule(before));
    git.write(".cursor/rules/a.mdc", rule(after));
    EXPECT_EQ(hook(), 1) << after;
  }
}

TEST_F(Spread, AcceptingAgainRecordsTheReach) {
  commit_file(git, kAccepted, kEntryWithoutReach);
  EXPECT_THAT(json_of(git, {"accept", "--all"})["accepted"], IsEmpty());
  git.write("new/CLAUDE.md", kNever);
  ASSERT_EQ(hook(), 1);
  EXPECT_EQ(json_of(git, {"accept", "--all"})["accepted"].size(), 1);
  EXPECT_THAT(git.read(kAccepted), AllOf(HasSubstr("version: 2\n"), HasSubstr("reason: Old"), HasSubstr("new/**")));
  EXPECT_EQ(hook(), 0);
  EXPECT_EQ(run_rcg(git, {"diff", "--staged", "--policy-from", "base"}).status, 1);
  git.git({"commit", "--message", "Accept first", kAccepted});
  EXPECT_EQ(run_rcg(git, {"diff", "--staged", "--policy-from", "base"}).status, 0);

  git.write("CLAUDE.md", kNever);
  ASSERT_EQ(hook(), 1);
  const std::string id = introduced()[0]["id"];
  EXPECT_EQ(json_of(git, {"accept", id, "--reason", "Everywhere"})["accepted"].size(), 1);
  EXPECT_EQ(json_of(git, {"accept", id, "--reason", "Everywhere"})["already_accepted"].size(), 1);
  EXPECT_EQ(hook(), 0);
}

TEST_F(Spread, AnAcceptedConflictCannotLeaveAndComeBackWider) {
  rcg_ok(git, {"accept", "--all"});
  commit_file(git, "old/CLAUDE.md", "");
  git.write("CLAUDE.md", kNever);
  EXPECT_EQ(hook(), 1);
  undo();
  git.write("old/CLAUDE.md", kNever);
  EXPECT_EQ(hook(), 0);
}

TEST_F(Spread, AMergeThatOnlyJoinsTwoReachesPasses) {
  git.git({"switch", "--create", "side"});
  commit_file(git, "new/CLAUDE.md", kNever);
  git.git({"switch", "main"});
  commit_file(git, "other/CLAUDE.md", kNever);
  git.git({"merge", "--no-commit", "side"});
  EXPECT_EQ(run_rcg(git, {"hook", "run"}).status, 0);
  git.write("CLAUDE.md", kNever);
  EXPECT_EQ(hook(), 1);
}

}  // namespace
}  // namespace rcg::e2e
