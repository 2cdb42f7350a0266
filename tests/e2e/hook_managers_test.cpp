#include "e2e/workflow.hpp"

// tests/integration runs lefthook and pre-commit themselves.
namespace rcg::e2e {
namespace {

// The layout that husky 9 documents, and makes anew on every `npm install`.
void lay_out_husky(const GitRepo& git) {
  git.git({"config", "core.hooksPath", ".husky/_"});
  git.write(".husky/_/.gitignore", "*\n");
  git.write(".husky/_/h", "script=.husky/${0##*/}\nif [ -f \"$script\" ]; then exec sh -e \"$script\" \"$@\"; fi\n");
  for (const std::string hook : {"pre-commit", "pre-merge-commit", "post-commit", "post-merge", "post-rewrite"}) {
    write_script(git, ".husky/_/" + hook, "#!/bin/sh\n. .husky/_/h\n");
  }
}

EnvChanges rcg_on_path() {
  return {{"PATH", std::filesystem::path(RCG_BINARY).parent_path().string() + ":" + env_value("PATH").value()}};
}

TEST(HookManagers, HuskyStillRunsRcgAfterItsNextInstallation) {
  const harness::ScopedEnv path(rcg_on_path());
  for (const bool is_fresh_clone : {false, true}) {
    const GitRepo git;
    const std::string own = "echo ran >>.git/ran\nexit 0";
    commit_file(git, ".husky/pre-commit", own);
    if (!is_fresh_clone) lay_out_husky(git);
    EXPECT_THAT(rcg_ok(git, {"hook", "install", "--notes"}), HasSubstr("added rcg to .husky/pre-commit"));
    EXPECT_THAT(rcg_ok(git, {"hook", "install"}), HasSubstr("already"));
    lay_out_husky(git);

    diverge(git);
    EXPECT_THAT(git.git({"notes", "--ref=rcg", "show"}), HasSubstr("rcg-note"));
    EXPECT_THAT(git.try_git({"merge", "--no-edit", "side"}), IsStopped());
    EXPECT_THAT(try_commit(git), IsStopped());
    EXPECT_THAT(try_to_add(git, "CLAUDE.md", kAlways), PassesSilently());
    EXPECT_EQ(git.read(".git/ran"), "ran\n");

    rcg_ok(git, {"hook", "uninstall"});
    EXPECT_EQ(git.read(".husky/pre-commit"), own);
    EXPECT_FALSE(std::filesystem::exists(git.path() / ".husky/pre-merge-commit"));
  }
}

TEST(HookManagers, WhoeverLacksRcgIsToldAndCanCommitUnlessStrict) {
  const GitRepo git;
  lay_out_husky(git);
  rcg_ok(git, {"hook", "install"});
  const TempFolder programs;
  for (const std::string name : {"git", "sh"}) {
    const std::string found = harness::run({"sh", "-c", "command -v " + name}, git.path()).out;
    programs.symlink(name, found.substr(0, found.find('\n')));
  }
  const EnvChanges env{{"PATH", programs.path()}};
  const ProcessResult result = git.try_git({"commit", "--allow-empty", "--message", "Try"}, env);
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("not checked"));
  EXPECT_NE(git.try_git({"-c", "rcg.strict=true", "commit", "--allow-empty", "--message", "Try"}, env).status, 0);
}

TEST(HookManagers, AConfigurationGainsOneCallAndGetsItsBytesBack) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"lefthook.yml",
       "# Ours.\npre-commit:\n    parallel: true\n    commands: # all of them\n        lint:\n            run: make\n"},
      {".lefthook.yaml", "\uFEFFpre-commit:\r\n  jobs:\r\n    - run: make\r\n"},
      {"lefthook.yml", "# Nothing yet.\n"},
      {"lefthook.json", "{}\n"},
      {".lefthook.jsonc", "{\n\t// Ours.\n\t\"pre-commit\": {\"commands\": {\"lint\": {\"run\": \"make\"}}}\n}\n"},
      {"lefthook.toml", "[pre-commit.commands.lint]\nrun = \"make\"\n"},
      {".pre-commit-config.yaml", "repos:\n-   repo: meta\n    hooks:\n    -   id: identity\n"},
      {".pre-commit-config.yaml",
       "default_stages: [pre-push]\nrepos:\n  # Ours.\n  - repo: meta\n    hooks: [{id: identity}]\n"}};
  for (const auto& [file, text] : cases) {
    const GitRepo git;
    git.write(file, text);
    EXPECT_THAT(rcg_ok(git, {"hook", "install"}), AllOf(HasSubstr("added rcg to " + file), Not(HasSubstr("cannot"))))
        << text;
    const std::string installed = git.read(file);
    EXPECT_THAT(installed, HasSubstr("rcg hook run"));
    rcg_ok(git, {"hook", "install"});
    EXPECT_EQ(git.read(file), installed);
    EXPECT_THAT(try_to_add(git, "AGENTS.md", std::string(kAlways) + kNever), IsStopped())
        << "before the manager is installed";
    rcg_ok(git, {"hook", "uninstall"});
    EXPECT_EQ(git.read(file), text);
  }
}

TEST(HookManagers, WhatRcgCannotEditIsLeftAlone) {
  const GitRepo git;
  git.write("lefthook.json", "{\n");
  EXPECT_THAT(rcg_ok(git, {"hook", "install"}),
              AllOf(HasSubstr("cannot edit lefthook.json"), HasSubstr("rcg hook run")));
  EXPECT_EQ(git.read("lefthook.json"), "{\n");
  const std::string own = "pre-commit:\n  commands:\n    rules:\n      run: rcg hook run --strict\n";
  git.write("lefthook.yml", own);
  EXPECT_THAT(rcg_ok(git, {"hook", "uninstall"}), HasSubstr("yours to remove"));
  EXPECT_EQ(git.read("lefthook.yml"), own);
}

TEST(Init, WritesAWorkflowOnlyIfItCanRun) {
  const GitRepo git;
  const std::string said = rcg_ok(git, {"init", "--no-hook"});
  // It depends on whether the build knows where its Action is.
  if (std::filesystem::exists(git.path() / ".github")) {
    EXPECT_THAT(git.read(".github/workflows/rcg.yml"), Not(HasSubstr("<")));
  } else {
    EXPECT_THAT(said, HasSubstr("--action"));
  }
}

}  // namespace
}  // namespace rcg::e2e
