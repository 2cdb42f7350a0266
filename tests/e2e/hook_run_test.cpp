#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

class HookRun : public testing::Test {
 protected:
  HookRun() { rcg_ok(git, {"hook", "install"}); }

  // The quick answer comes before the repository is opened, which this backend's name would make fail.
  bool answers_quickly() const { return run_rcg(git, {"hook", "run"}, {{"RCG_GIT_BACKEND", "none"}}).err.empty(); }

  // After a commit that leaves the rules alone, the hook knows which files they come from.
  void settle() {
    ASSERT_THAT(try_to_add(git, "src/main.c", std::to_string(++edits)), PassesSilently());
    ASSERT_TRUE(answers_quickly());
  }

  GitRepo git;
  int edits = 0;
};

TEST_F(HookRun, StopsTheFirstCommitAndShowsBothRulesAndTheWaysOut) {
  git.write("AGENTS.md", kAlways);
  const ProcessResult result = try_to_add(git, "CLAUDE.md", kNever);
  EXPECT_THAT(result, IsStopped());
  for (const char* part : {"AGENTS.md:1", "Always commit the lockfile.", "CLAUDE.md:1", "Never commit the lockfile.",
                           "rcg accept ", "--no-verify"}) {
    EXPECT_THAT(result.err, HasSubstr(part));
  }
  EXPECT_THAT(try_to_add(git, "CLAUDE.md", kHarmless), PassesSilently());
}

TEST_F(HookRun, AnOldConflictStopsNothingEvenWhenItMoves) {
  commit_file(git, "AGENTS.md", std::string(kAlways) + kNever);
  EXPECT_THAT(try_to_add(git, "AGENTS.md", std::string(kHarmless) + kAlways + kNever), PassesSilently());
  git.git({"mv", "AGENTS.md", "CLAUDE.md"});
  EXPECT_THAT(try_commit(git), PassesSilently());
}

TEST_F(HookRun, JudgesExactlyWhatIsCommitted) {
  git.write("CLAUDE.md", "");
  commit_file(git, "AGENTS.md", kAlways);
  settle();
  git.write("CLAUDE.md", kNever);
  EXPECT_THAT(try_commit(git, {"--all"}), IsStopped());
  EXPECT_THAT(try_commit(git, {"CLAUDE.md"}), IsStopped());
  EXPECT_THAT(try_commit(git, {"--amend", "--all"}), IsStopped());
  EXPECT_THAT(try_commit(git, {"--allow-empty"}), PassesSilently());

  git.git({"add", "CLAUDE.md"});
  git.write("CLAUDE.md", kHarmless);
  EXPECT_THAT(try_commit(git, {}), IsStopped());
  EXPECT_THAT(git.try_git({"-C", "src", "commit", "--message", "From below"}), IsStopped());
  git.write("src/main.c", "edited");
  EXPECT_THAT(try_commit(git, {"src/main.c"}), PassesSilently());
  EXPECT_THAT(try_commit(git, {"--all"}), PassesSilently());
}

TEST_F(HookRun, AnAcceptanceCountsOnceItIsStaged) {
  commit_file(git, "AGENTS.md", kAlways);
  const std::string advice = try_to_add(git, "CLAUDE.md", kNever).err;
  const std::string id = advice.substr(advice.find("rcg accept ") + 11, 16);
  rcg_ok(git, {"accept", id, "--reason", "On purpose"});
  EXPECT_THAT(try_commit(git, {}), IsStopped());
  git.git({"add", ":/.rcg"});
  EXPECT_THAT(try_commit(git, {}), PassesSilently());
}

TEST_F(HookRun, ItsAdviceWorksAsPrintedForFindingsThatAreOnlyStaged) {
  commit_file(git, "AGENTS.md", std::string(kAlways) + "- Always squash commits.\n");
  git.write("CLAUDE.md", std::string(kNever) + "- Never squash commits.\n");
  git.git({"add", "--all"});
  git.write("CLAUDE.md", kHarmless);
  git.write(".rcg/decisions/draft.md", "Not ready");
  const std::string advice = try_commit(git, {}).err;
  const std::size_t start = advice.rfind("rcg accept ") + 3;
  const std::string command = "\"$0\"" + advice.substr(start, advice.find('\n', start) - start);
  const ProcessResult followed = harness::run({"sh", "-c", command, RCG_BINARY}, git.path(), {});
  EXPECT_EQ(followed.status, 0) << followed.err;
  EXPECT_THAT(try_commit(git, {}), PassesSilently());
  EXPECT_EQ(git.git({"ls-files", ".rcg"}), ".rcg/accepted.yaml");
}

TEST_F(HookRun, StopsAMergeThatCreatesAContradiction) {
  diverge(git);
  EXPECT_THAT(git.try_git({"merge", "--no-edit", "side"}), IsStopped());
  EXPECT_THAT(try_commit(git, {}), IsStopped());
  EXPECT_THAT(try_to_add(git, "CLAUDE.md", kAlways), PassesSilently());
}

TEST_F(HookRun, WhatEitherParentHadIsNotNew) {
  commit_file(git, "a.txt", "a");
  git.git({"switch", "--quiet", "--create", "side"});
  commit_file(git, "CLAUDE.md", std::string(kAlways) + kNever);
  git.git({"switch", "--quiet", "--create", "other", "main"});
  commit_file(git, "b.txt", "b");
  git.git({"switch", "--quiet", "main"});
  const std::string tip = commit_file(git, "AGENTS.md", kHarmless);

  EXPECT_THAT(git.try_git({"merge", "--no-edit", "side"}), PassesSilently());
  git.git({"reset", "--hard", tip});
  EXPECT_THAT(git.try_git({"merge", "--no-edit", "other", "side"}), PassesSilently());
  git.git({"reset", "--hard", tip});
  git.git({"merge", "--no-commit", "side"});
  EXPECT_THAT(try_commit(git, {}), PassesSilently());
  git.git({"reset", "--hard", tip});
  git.git({"merge", "--squash", "side"});
  EXPECT_THAT(try_commit(git, {}), IsStopped());
}

TEST_F(HookRun, OtherFilesNeedNeitherTheRepositoryNorTheStore) {
  git.write(".rcg/config.yaml", "include: ['**/*.rules']\n");
  git.write("docs/style.md", kHarmless);
  commit_file(git, "CLAUDE.md", "@docs/style.md\n");
  settle();
  EXPECT_FALSE(std::filesystem::exists(git.path() / ".git/rcg/store.db"));
  for (const char* file : {"README.md", "docs/other.md", "package.json"}) git.write(file, kNever);
  git.git({"add", "."});
  EXPECT_TRUE(answers_quickly());
  git.write("docs/style.md", kAlways);
  git.git({"add", "."});
  EXPECT_FALSE(answers_quickly());
}

TEST_F(HookRun, MissesNoFileThatIsImportedLinkedOrIncluded) {
  git.write(".rcg/config.yaml", "include: ['**/*.rules', POLICY]\nconstitution: law/*.md\n");
  git.write("docs/first.md", "@second.md\n\n@later.md\n");
  for (const char* file : {"docs/second.md", "notes/plain", "shared/a.md", "POLICY"}) git.write(file, kHarmless);
  git.symlink("GEMINI.md", "notes/plain");
  git.symlink(".claude/rules", "../shared");
  commit_file(git, "CLAUDE.md", std::string("@docs/first.md\n\n") + kAlways);
  for (const char* file : {"docs/second.md", "docs/later.md", "notes/plain", "shared/a.md", "shared/new.md", "POLICY",
                           "deep/er/x.rules", "law/one.md"}) {
    settle();
    EXPECT_THAT(try_to_add(git, file, kNever), IsStopped()) << file;
    git.git({"reset", "--hard"});
  }
}

TEST_F(HookRun, NoticesAnImportThatCameWithoutTheHook) {
  commit_file(git, "CLAUDE.md", kAlways);
  settle();
  git.write("extra.md", kHarmless);
  commit_file(git, "CLAUDE.md", std::string("@extra.md\n\n") + kAlways);
  EXPECT_THAT(try_to_add(git, "extra.md", kNever), IsStopped());
}

TEST_F(HookRun, ADamagedMemoChangesNoAnswer) {
  git.write("extra.md", kHarmless);
  commit_file(git, "CLAUDE.md", std::string("@extra.md\n\n") + kAlways);
  settle();
  const std::string memo = git.read(".git/rcg/hook-inputs");
  git.write(".git/rcg/hook-inputs", memo.substr(0, memo.find("pextra.md")));
  EXPECT_THAT(try_to_add(git, "extra.md", kNever), IsStopped());
}

TEST_F(HookRun, StopsACommitThatBreaksARuleFile) {
  git.write("notes", kAlways);
  git.symlink("AGENTS.md", "notes");
  commit_file(git, "a.txt", "a");
  settle();
  git.remove("notes");
  EXPECT_THAT(try_commit(git), IsStopped());
}

TEST_F(HookRun, StopsACommitThatBreaksTheSettings) {
  commit_file(git, "AGENTS.md", kAlways);
  for (const std::string file : {".rcg/config.yaml", ".rcg/accepted.yaml", ".rcg/glossary.yaml"}) {
    const ProcessResult result = try_to_add(git, file, "unheard_of: [\n");
    EXPECT_NE(result.status, 0) << file;
    EXPECT_THAT(result.err, AllOf(HasSubstr(file), HasSubstr("stopped this commit"), Not(HasSubstr("goes ahead"))));
    git.git({"reset", "--hard"});
  }
}

TEST_F(HookRun, ItsOwnFailureStopsACommitOnlyWhenStrict) {
  git.write(".rcg/config.yaml", "exlude: []\n");
  git.git({"add", "."});
  git.git({"commit", "--no-verify", "--message", "Break the settings"});
  git.git({"config", "rcg.strict", "yes"});
  ProcessResult result = try_to_add(git, "AGENTS.md", kHarmless);
  EXPECT_NE(result.status, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("exlude"), HasSubstr("strict")));
  git.git({"config", "--unset", "rcg.strict"});
  EXPECT_EQ(run_rcg(git, {"hook", "run", "--strict"}).status, 2);
  result = try_commit(git);
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("exlude"), HasSubstr("goes ahead")));
}

TEST_F(HookRun, ACrashStopsACommitOnlyWhenStrict) {
  const TempFolder programs;
  write_script(programs, "rcg", "#!/bin/sh\nkill -KILL $$\n");
  git.git({"config", "core.hooksPath", RCG_SOURCE_DIR "/hooks"});
  const EnvChanges env{{"PATH", programs.path().string() + ":" + env_value("PATH").value()}};
  const ProcessResult result = git.try_git({"commit", "--allow-empty", "--message", "Try"}, env);
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("goes ahead"));
  EXPECT_NE(git.try_git({"-c", "rcg.strict=true", "commit", "--allow-empty", "--message", "Try"}, env).status, 0);
}

TEST_F(HookRun, WorksInALinkedWorktree) {
  commit_file(git, "AGENTS.md", kAlways);
  settle();
  const TempFolder tree;
  git.git({"worktree", "add", "--quiet", "-b", "side", tree.path()});
  const auto commit_there = [&](const std::string& file, const std::string& text) {
    tree.write(file, text);
    git.git({"-C", tree.path(), "add", "."});
    return git.try_git({"-C", tree.path(), "commit", "--quiet", "--message", "Try"});
  };
  EXPECT_THAT(commit_there("a.txt", "a"), PassesSilently());
  EXPECT_THAT(commit_there("CLAUDE.md", kNever), IsStopped());
  settle();
}

}  // namespace
}  // namespace rcg::e2e
