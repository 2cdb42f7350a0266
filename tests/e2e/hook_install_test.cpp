#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

const std::string kBothWays = std::string(kAlways) + kNever;

std::set<std::string> names_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

TEST(HookInstall, KeepsAnExistingHookWorkingAndPutsItBack) {
  const GitRepo git;
  const std::string own = "#!/usr/bin/env bash\nbasename \"$0\" >>.git/ran\n[[ ! -e veto ]]\n";
  write_script(git, ".git/hooks/pre-commit", own);
  EXPECT_THAT(rcg_ok(git, {"hook", "install", "--notes"}), HasSubstr("your hook runs first"));
  EXPECT_THAT(rcg_ok(git, {"hook", "install"}), HasSubstr("post-commit is up to date"));

  EXPECT_THAT(try_to_add(git, "AGENTS.md", kBothWays), IsStopped());
  EXPECT_THAT(try_to_add(git, "AGENTS.md", kAlways), PassesSilently());
  EXPECT_NE(try_to_add(git, "veto", "").status, 0);
  EXPECT_EQ(git.read(".git/ran"), "pre-commit\npre-commit\npre-commit\n");

  rcg_ok(git, {"hook", "uninstall"});
  EXPECT_THAT(rcg_ok(git, {"hook", "uninstall"}), HasSubstr("no hook"));
  EXPECT_THAT(names_in(git.path() / ".git/hooks"), ElementsAre("pre-commit"));
  EXPECT_EQ(git.read(".git/hooks/pre-commit"), own);
  EXPECT_NE(try_commit(git).status, 0);
}

TEST(HookInstall, KeepsALinkedHookInAnotherLanguageAndLeavesADisabledOneOff) {
  const GitRepo git;
  write_script(git, "tools/hook", "#!/usr/bin/awk -f\nBEGIN { print \"from awk\" }\n");
  git.symlink(".git/hooks/pre-commit", "../../tools/hook");
  git.write(".git/hooks/post-commit", "#!/bin/sh\necho disabled\n");
  rcg_ok(git, {"hook", "install", "--notes"});
  EXPECT_EQ(try_to_add(git, "AGENTS.md", kAlways).err, "from awk\n");
  rcg_ok(git, {"hook", "uninstall"});
  EXPECT_EQ(std::filesystem::read_symlink(git.path() / ".git/hooks/pre-commit"), "../../tools/hook");
}

TEST(HookInstall, JudgesWhatTheEarlierHookStages) {
  const GitRepo git;
  git.write("template", kBothWays);
  write_script(git, ".git/hooks/pre-commit", "#!/bin/sh\ncp template AGENTS.md && git add AGENTS.md\n");
  rcg_ok(git, {"hook", "install"});
  EXPECT_THAT(try_to_add(git, "a.txt", "a"), IsStopped());
}

TEST(HookInstall, OverwritesNoHookThatItKeptEarlier) {
  const GitRepo git;
  write_script(git, ".git/hooks/pre-commit", "#!/bin/sh\necho first\n");
  rcg_ok(git, {"hook", "install"});
  write_script(git, ".git/hooks/pre-commit", "#!/bin/sh\necho second\n");
  EXPECT_THAT(rcg_error(git, {"hook", "install"}), HasSubstr("merge or delete one"));
  rcg_ok(git, {"hook", "uninstall"});
  EXPECT_THAT(git.read(".git/hooks/pre-commit"), HasSubstr("second"));
  EXPECT_THAT(git.read(".git/hooks/pre-commit.before-rcg"), HasSubstr("first"));
}

TEST(HookInstall, StaysWhereAManagerHasMovedIt) {
  const GitRepo git;
  const std::string manager = "#!/bin/sh\necho manager >>.git/ran\nexec .git/hooks/pre-commit.legacy\n";
  write_script(git, ".git/hooks/pre-commit", manager);
  rcg_ok(git, {"hook", "install"});
  std::filesystem::rename(git.path() / ".git/hooks/pre-commit", git.path() / ".git/hooks/pre-commit.legacy");
  write_script(git, ".git/hooks/pre-commit", manager);
  ASSERT_THAT(rcg_ok(git, {"hook", "install"}), HasSubstr("pre-commit.legacy is up to date"));
  EXPECT_THAT(try_to_add(git, "AGENTS.md", kBothWays), IsStopped());
  EXPECT_EQ(git.read(".git/ran"), "manager\n");
  rcg_ok(git, {"hook", "uninstall"});
  EXPECT_THAT(names_in(git.path() / ".git/hooks"), ElementsAre("pre-commit"));
}

TEST(HookInstall, FollowsHooksPathAndNamesNoLocalPathInASharedFolder) {
  const GitRepo git;
  git.git({"config", "core.hooksPath", "my hooks"});
  git.write("src/a.c", "");
  rcg_ok(git, {"-C", "src", "hook", "install"});
  EXPECT_THAT(git.read("my hooks/pre-commit"), Not(HasSubstr(RCG_BINARY)));
  EXPECT_FALSE(std::filesystem::exists(git.path() / ".git/hooks"));

  const harness::ScopedEnv path(
      {{"PATH", std::filesystem::path(RCG_BINARY).parent_path().string() + ":" + env_value("PATH").value()}});
  EXPECT_THAT(try_to_add(git, "AGENTS.md", kBothWays), IsStopped());
  rcg_ok(git, {"hook", "uninstall"});
  EXPECT_THAT(try_commit(git), PassesSilently());
}

TEST(HookInstall, FromALinkedWorktreeServesTheMainOneToo) {
  const GitRepo git;
  git.commit();
  const TempFolder tree;
  git.git({"worktree", "add", "--quiet", "-b", "side", tree.path()});
  rcg_ok(tree, {"hook", "install"});
  EXPECT_THAT(try_to_add(git, "AGENTS.md", kBothWays), IsStopped());
}

TEST(HookInstall, QuotesThePathOfTheProgram) {
  const GitRepo git;
  const TempFolder programs;
  const std::filesystem::path copy = programs.path() / "it's $here";
  std::filesystem::copy_file(RCG_BINARY, copy);
  ASSERT_EQ(harness::run({copy, "hook", "install"}, git.path()).status, 0);
  EXPECT_THAT(try_to_add(git, "AGENTS.md", kBothWays), IsStopped());
}

TEST(HookInstall, SaysWhyItCannot) {
  EXPECT_THAT(rcg_error(TempFolder(), {"hook", "install"}), HasSubstr("not in a git repository"));
  EXPECT_THAT(rcg_error(GitRepo({"--bare"}), {"hook", "install"}), HasSubstr("bare"));
  const GitRepo git;
  git.write("off", "");
  git.git({"config", "core.hooksPath", "off"});
  EXPECT_THAT(rcg_error(git, {"hook", "install"}), HasSubstr("core.hooksPath"));
  EXPECT_THAT(rcg_error(git, {"hook", "run", "--notes"}), HasSubstr("goes with `install`"));
}

TEST(Init, AdoptsARepositoryWithOldConflicts) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kBothWays);
  EXPECT_THAT(rcg_ok(git, {"init", "--action", "./tools/rcg"}), HasSubstr("blocking findings: 1"));
  EXPECT_THAT(git.read(".github/workflows/rcg.yml"), HasSubstr("- uses: ./tools/rcg\n"));
  EXPECT_EQ(json_of(git, {"check"})["status"], "fail");
  EXPECT_THAT(try_to_add(git, "a.txt", "a"), PassesSilently());

  EXPECT_THAT(rcg_ok(git, {"init", "--baseline"}), HasSubstr("blocking findings: 0"));
  EXPECT_EQ(json_of(git, {"check"})["status"], "pass");
  EXPECT_THAT(try_to_add(git, "b.txt", "b"), PassesSilently());
  rcg_ok(git, {"init", "--baseline"});
  EXPECT_EQ(git.git({"status", "--short"}), "");
  EXPECT_THAT(try_to_add(git, "CLAUDE.md", "- Always squash commits.\n- Never squash commits.\n"), IsStopped());
}

TEST(Init, WritesOnlyWhatIsWantedAndMissing) {
  const GitRepo git;
  EXPECT_THAT(rcg_error(git, {"init", "--action", "a/b@c\nrun: x"}), HasSubstr("names no Action"));
  EXPECT_THAT(names_in(git.path()), ElementsAre(".git"));
  commit_file(git, ".rcg/config.yml", "min_score: 0.5\n");
  EXPECT_THAT(rcg_ok(git, {"init", "--no-hook", "--no-workflow"}), HasSubstr("kept .rcg/config.yml"));
  EXPECT_EQ(git.git({"status", "--short"}), "");
  EXPECT_FALSE(std::filesystem::exists(git.path() / ".git/hooks"));
}

}  // namespace
}  // namespace rcg::e2e
