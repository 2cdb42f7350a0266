#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

class Unchecked : public testing::Test {
 protected:
  Unchecked() {
    commit_file(git, "AGENTS.md", kAlways);
    rcg_ok(git, {"hook", "install"});
  }

  std::vector<std::string> codes_of(const std::vector<std::string>& command) const {
    return each(json_of(git, command)["diagnostics"], "code");
  }

  GitRepo git;
};

TEST_F(Unchecked, WhatStandsInForRulesIsReportedEverywhere) {
  const std::vector<std::array<std::string, 3>> cases{
      {"CLAUDE.md", "version https://git-lfs.github.com/spec/v1\r\noid sha256:00\r\nsize 9\r\n", "lfs_pointer"},
      {"rules.yaml", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "lfs_pointer"},
      {"CLAUDE.md", "AGENTS.md", "flattened_symlink"},
      {"web/GEMINI.md", "\uFEFF../docs/rules\r\n", "flattened_symlink"},
      {".claude/rules", "../shared", "flattened_symlink"},
      {"CLAUDE.md", "<<<<<<< HEAD\nBe brief.\n=======\nBe thorough.\n>>>>>>> side\n", "conflict_markers"},
      {"rules.json", "[\"" + std::string(2'000'000, 'x') + "\"]", "too_large"}};
  for (const auto& [file, text, code] : cases) {
    git.write(file, text);
    git.git({"add", "--all"});
    EXPECT_THAT(codes_of({"check"}), ElementsAre(code));
    EXPECT_NE(json_of(git, {"diff", "--staged"})["status"], "pass") << code;
    EXPECT_THAT(try_commit(git, {}).err, HasSubstr(file));
    git.git({"commit", "--no-verify", "--allow-empty", "--message", "Anyway"});
    EXPECT_THAT(try_to_add(git, file, text + "\n").err, HasSubstr(file)) << "it is still unread";
    git.remove(file);
    git.git({"commit", "--no-verify", "--all", "--message", "Undo"});
  }
}

TEST_F(Unchecked, LookAlikesAreNot) {
  for (const char* text :
       {"@AGENTS.md\n", "See AGENTS.md\n", "TODO\n", "```\n<<<<<<< HEAD\n=======\n>>>>>>> side\n```\n"}) {
    git.write("CLAUDE.md", text);
    EXPECT_THAT(codes_of({"check"}), IsEmpty()) << text;
  }
}

TEST_F(Unchecked, ALinkOrImportIntoASubmoduleWarnsAndStopsNothing) {
  const GitRepo shared;
  commit_file(shared, "docs/rules.md", kHarmless);
  git.git({"-c", "protocol.file.allow=always", "submodule", "add", shared.path(), "shared"});
  git.symlink("GEMINI.md", "shared/docs/rules.md");
  git.symlink(".claude/rules", "../shared/docs");
  const ProcessResult result = try_to_add(git, "CLAUDE.md", "@shared/docs/rules.md\n");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("GEMINI.md"), HasSubstr("in a submodule")));
  EXPECT_THAT(codes_of({"check"}), AllOf(testing::SizeIs(3), testing::Each("submodule_skipped")));
}

TEST_F(Unchecked, TheHookNamesWhatItLetsThrough) {
  ProcessResult result = try_to_add(git, "GEMINI.md", "- Write\u202E tests.\n");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("GEMINI.md:1: this line holds direction controls"));

  commit_file(git, "CLAUDE.md", "- Never squash commits.\n");
  for (const std::string file : {"web/CLAUDE.md", "api/CLAUDE.md"}) {
    result = try_to_add(git, file, "\n- Always squash commits.\n");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, AllOf(HasSubstr("overrides a ban"),
                                  HasSubstr(file + ":2 (MUST, added, wins)\n   |  Always squash commits."),
                                  HasSubstr(" CLAUDE.md:1 (MUST_NOT)\n   |  Never squash commits.")));
  }
  EXPECT_THAT(try_to_add(git, "lib/AGENTS.md", kNever), PassesSilently()) << "an override that adds a ban";

  git.write(".rcg/config.yaml", "block_confidence: 1\n");
  result = try_to_add(git, "GEMINI.md", "- Always deploy on Fridays.\n- Never deploy on Fridays.\n");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("worth a look"),
                                HasSubstr("GEMINI.md:2 (MUST_NOT, added)\n   |  Never deploy on Fridays.")));
}

TEST_F(Unchecked, ADiffSaysWhenItHadNothingToCompare) {
  for (const std::vector<std::string>& command : {std::vector<std::string>{"diff"},
                                                  {"diff", "main...HEAD"},
                                                  {"diff", "main", "HEAD"},
                                                  {"diff", "--merge", "main"}}) {
    EXPECT_THAT(codes_of(command), ElementsAre("same_revision")) << command.back();
  }
  for (const std::vector<std::string>& command : {std::vector<std::string>{"diff", ""},
                                                  {"diff", "", "HEAD"},
                                                  {"diff", "HEAD", ""},
                                                  {"diff", "..HEAD"},
                                                  {"diff", "..."}}) {
    EXPECT_THAT(rcg_error(git, command), HasSubstr("empty"));
  }
  git.git({"switch", "--create", "topic"});
  commit_file(git, "CLAUDE.md", kNever);
  EXPECT_EQ(run_rcg(git, {"diff", "main.."}).status, 1);
  for (const char* option : {"--single-branch", "--depth=1"}) {
    const json report = json_of(GitRepo(git, {option}), {"diff"});
    EXPECT_EQ(report["status"], "warn");
    EXPECT_THAT(each(report["diagnostics"], "code"), ElementsAre("no_default_branch"));
  }
}

}  // namespace
}  // namespace rcg::e2e
