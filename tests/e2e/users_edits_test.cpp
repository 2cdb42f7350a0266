#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kAcceptedList = ".rcg/accepted.yaml";

TEST(UsersEdits, ToTheHookOutlastInstallingAndUninstalling) {
  const GitRepo git;
  rcg_ok(git, {"hook", "install"});
  std::string script = git.read(".git/hooks/pre-commit");
  write_script(git, ".git/hooks/pre-commit", script.insert(script.find('\n') + 1, "echo mine >&2\n"));
  EXPECT_THAT(rcg_ok(git, {"init", "--no-workflow"}), HasSubstr("with your changes"));
  EXPECT_THAT(try_to_add(git, "AGENTS.md", std::string(kAlways) + kNever),
              AllOf(IsStopped(), testing::Field(&ProcessResult::err, HasSubstr("mine"))));
  git.write(".git/hooks/pre-commit.edited", "earlier");
  EXPECT_THAT(rcg_ok(git, {"hook", "uninstall"}), HasSubstr("pre-commit.edited-2"));
  EXPECT_EQ(git.read(".git/hooks/pre-commit.edited-2"), script);
  EXPECT_EQ(git.read(".git/hooks/pre-commit.edited"), "earlier");
  EXPECT_THAT(try_commit(git), PassesSilently());
}

TEST(UsersEdits, ToANoteAreKeptWhereverTheyStand) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  rcg_ok(git, {"notes", "add"});
  const std::string figures = git.git({"notes", "--ref=rcg", "show"});
  git.git({"notes", "--ref=rcg", "add", "--force", "--message",
           "Above.\n" + figures + "\nReviewed-by: Kim\nscore: too kind"});
  for (int run = 0; run < 2; ++run) {
    rcg_ok(git, {"notes", "add"});
    EXPECT_EQ(git.git({"notes", "--ref=rcg", "show"}), figures + "\n\nAbove.\n\nReviewed-by: Kim\nscore: too kind");
  }
}

TEST(UsersEdits, ToTheAcceptedListOutlastAddingAndPruning) {
  const GitRepo git;
  git.write("AGENTS.md", std::string(kAlways) + kNever + "- Always squash commits.\n- Never squash commits.\n");
  const std::string stale =
      "  - a: Gone.\n    # Who added this?\n    b: Also gone.\n    reason: >-\n      See\n      #1\n";
  const std::string sound =
      "  - a: Always squash commits.\r\n    b: Never squash commits.\n    reason: | # why\n      See\n\n      #2\n";
  commit_file(git, kAcceptedList, "accepted:\n" + stale + "    # Last word.\n" + sound + "# The end.\n");
  rcg_ok(git, {"accept", "--all", "--prune"});
  EXPECT_THAT(git.read(kAcceptedList),
              AllOf(testing::StartsWith("accepted:\n    # Who added this?\n    # Last word.\n" + sound),
                    testing::EndsWith("# The end.\n")));
  EXPECT_EQ(json_of(git, {"check"})["accepted"].size(), 2);
}

TEST(UsersEdits, AnAcceptedListThatWouldGrowTooLargeIsLeftAlone) {
  const GitRepo git;
  git.write("AGENTS.md", std::string(kAlways) + kNever);
  commit_file(git, kAcceptedList, "accepted: []\n#" + std::string((1U << 20U) - 20, '.') + '\n');
  EXPECT_THAT(rcg_error(git, {"accept", "--all"}), HasSubstr("1 MiB"));
  EXPECT_EQ(git.git({"status", "--short"}), "");
}

TEST(UsersEdits, PruningKeepsTheEntriesOfAFileThatIsNoLongerRead) {
  const GitRepo git;
  git.write("AGENTS.md", kAlways);
  commit_file(git, "CLAUDE.md", kNever);
  rcg_ok(git, {"accept", "--all"});
  git.git({"rm", "--cached", "CLAUDE.md"});
  git.write(".gitignore", "CLAUDE.md\n");
  EXPECT_THAT(each(json_of(git, {"accept", "--prune"})["diagnostics"], "code"), ElementsAre("acceptance_kept"));
  git.remove("CLAUDE.md");
  EXPECT_EQ(json_of(git, {"accept", "--prune"})["pruned"].size(), 1);
}

class Records : public testing::Test {
 protected:
  static constexpr const char* kFirst = ".rcg/decisions/CDR-001.md";

  // CLAUDE.md once the option is applied; "refused" if rcg will not. Without a `wording` it is the option as suggested.
  std::string apply(const std::string& option, const std::optional<std::string>& wording = std::nullopt) {
    std::filesystem::remove_all(git.path() / ".rcg");
    rcg_ok(git, {"cdr"});
    std::string record = git.read(kFirst);
    if (wording) {
      const bool is_a = record.find("`CLAUDE.md:") < record.find("## Rule B");
      record = record.substr(0, record.find("- [ ]")) + "- [x] " + option + (is_a ? " rule A" : " rule B") + "\n```\n" +
               *wording + "\n```\n";
    } else {
      record[record.find("[ ] **" + option) + 1] = 'x';
    }
    git.write(kFirst, record);
    branch = "try-" + std::to_string(++tries);
    const int status = run_rcg(git, {"cdr", "apply", "--branch", branch}).status;
    return status == 2 ? "refused" : git.try_git({"show", branch + ":CLAUDE.md"}).out;
  }

  // The rule of AGENTS.md is the newer.
  void set_against_always(const std::string& text) const {
    git.write("AGENTS.md", "");
    commit_file(git, "CLAUDE.md", text);
    commit_file(git, "AGENTS.md", kAlways);
  }

  GitRepo git;
  std::string branch;
  int tries = 0;
};

TEST_F(Records, DeletingARuleLeavesTheMarkdownAroundItWhole) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"- Be brief.\n- Never commit the lockfile.\n  Write tests.\n", "- Be brief.\n- Write tests.\n"},
      {"1. Write tests.\r\n   Never commit the lockfile.\r\n", "1. Write tests.\r\n"},
      {"> Never commit the lockfile.\n> Write tests.\n", "> Write tests.\n"},
      {"- **Never commit the lockfile. Write tests.**\n", "- **Write tests.**\n"},
      {"- _Write tests. Never commit the lockfile._\n", "- _Write tests._\n"},
      {"- Be brief.\n- **Never commit the lockfile.**\n", "- Be brief.\n"},
      {"- Be brief.\n- Never commit the lockfile.\n  - Write tests.\n", "refused"},
      {"- Never commit <!-- says Kim --> the lockfile.\n", "refused"}};
  for (const auto& [before, after] : cases) {
    set_against_always(before);
    EXPECT_EQ(apply("Deprecate", ""), after) << before;
  }
  set_against_always("- **Never commit the lockfile. Write tests.**\n");
  EXPECT_EQ(apply("Edit", "Be brief."), "- **Be brief. Write tests.**\n");
}

TEST_F(Records, TheSuggestedEditKeepsTheOtherHalfOfASentence) {
  set_against_always("- Write tests first, and never commit the lockfile.\n");
  EXPECT_EQ(apply("Edit"), "- Write tests first. Always commit the lockfile.\n");
  set_against_always("- Never commit the lockfile or build output.\n");
  EXPECT_EQ(apply("Edit"), "refused");
}

TEST_F(Records, TheOlderRuleGivesWayHoweverItWasMovedOrWrapped) {
  for (const bool claude_is_newer : {false, true}) {
    git.write("AGENTS.md", "");
    git.write("CLAUDE.md", "");
    git.write("GEMINI.md", kNever);
    git.git({"add", "--all"});
    git.git({"commit", "--message", "Old"}, {{"GIT_COMMITTER_DATE", "2020-02-03T12:00:00Z"}});
    commit_file(git, claude_is_newer ? "CLAUDE.md" : "AGENTS.md", kAlways);
    git.remove("GEMINI.md");
    commit_file(git, claude_is_newer ? "AGENTS.md" : "CLAUDE.md", "- Never commit\n  the lockfile.\n");
    EXPECT_EQ(apply("Edit"), kAlways);
    EXPECT_THAT(git.read(kFirst),
                AllOf(testing::ContainsRegex("2020-02-03[^\n]*older"), HasSubstr("the newer of the two")));
  }
}

TEST_F(Records, TheCommitIsSignedIfGitSignsOrElseIsNotMade) {
  set_against_always(kNever);
  write_script(git, ".git/signer",
               "#!/bin/sh\ncat >/dev/null\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\necho sealed\n");
  git.git({"config", "commit.gpgsign", "yes"});
  git.git({"config", "gpg.program", git.path() / ".git/signer"});
  ASSERT_EQ(apply("Mark intentional"), kNever);
  EXPECT_THAT(git.git({"cat-file", "commit", branch}), HasSubstr("gpgsig sealed"));
  git.git({"config", "gpg.program", "false"});
  EXPECT_EQ(apply("Mark intentional"), "refused");
}

}  // namespace
}  // namespace rcg::e2e
