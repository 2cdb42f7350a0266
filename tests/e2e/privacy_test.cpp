#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

namespace fs = std::filesystem;

class Privacy : public testing::Test {
 protected:
  Privacy() {
    git.write("AGENTS.md", "- Always squash commits.\n");
    commit_file(git, "CLAUDE.md", std::string("- Use pnpm, never npm.\n- Never squash commits.\n\n@mine.md\n"));
    git.write("CLAUDE.local.md", "- Run `npm install` after pulling from quokka.\n");
    git.write("mine.md", "- Always ask quokka before deploying.\n");
  }

  GitRepo git;
};

TEST_F(Privacy, NoFileToCommitQuotesAnUntrackedOne) {
  for (const std::vector<std::string>& command :
       {std::vector<std::string>{"accept", "--all"}, {"cdr"}, {"init", "--baseline", "--no-hook"}}) {
    const ProcessResult result = run_rcg(git, command);
    EXPECT_THAT(result.out + result.err, AllOf(HasSubstr("`git add`"), HasSubstr("CLAUDE.local.md"))) << command[0];
    EXPECT_EQ(git.try_git({"grep", "--untracked", "-e", "quokka", "-e", "local.md", "--", ".rcg"}).out, "")
        << command[0];
    EXPECT_NE(git.try_git({"grep", "--untracked", "squash", "--", ".rcg"}).out, "") << command[0];
    git.remove(".rcg");
  }
}

TEST_F(Privacy, AFindingOfANewFileIsAcceptedOnceGitTracksIt) {
  std::string id;
  for (const json& finding : json_of(git, {"check"}).value("findings", json())) {
    if (finding.dump().find("quokka") != std::string::npos) id = finding["id"];
  }
  EXPECT_THAT(rcg_error(git, {"accept", id, "--reason", "Mine"}), HasSubstr("`git add` it first"));
  git.git({"add", "--intent-to-add", "CLAUDE.local.md"});
  rcg_ok(git, {"accept", id, "--reason", "Ours"});
  EXPECT_THAT(git.read(".rcg/accepted.yaml"), HasSubstr("quokka"));

  git.git({"rm", "--cached", "CLAUDE.local.md"});
  rcg_ok(git, {"accept", "--prune"});
  EXPECT_THAT(git.read(".rcg/accepted.yaml"), HasSubstr("Ours")) << "its rules still stand";
}

TEST_F(Privacy, NoReportToPassOnQuotesAnUntrackedFile) {
  std::vector<std::vector<std::string>> commands{{"report"},
                                                 {"graph", "export"},
                                                 {"graph", "export", "--format=cypher"},
                                                 {"rules", "--format=markdown"},
                                                 {"explain", "a.c", "--format=markdown"}};
  for (const char* format : {"--format=markdown", "--format=sarif", "--format=github", "--format=gitlab"}) {
    commands.insert(commands.end(), {{"check", format}, {"check", "CLAUDE.md", format}, {"diff", "HEAD", format}});
  }
  for (const std::vector<std::string>& command : commands) {
    const ProcessResult result = run_rcg(git, command);
    EXPECT_LE(result.status, 1) << result.err;
    EXPECT_THAT(result.out, AllOf(Not(HasSubstr("quokka")), Not(HasSubstr("local.md")))) << command.back();
    EXPECT_THAT(result.err, HasSubstr("left out mine.md")) << command.back();
  }
  EXPECT_THAT(run_rcg(git, {"check"}).out, HasSubstr("quokka"));
}

TEST_F(Privacy, TheOwnerHearsOfIgnoredFilesThatCount) {
  git.write(".gitignore", "*.local.md\n.cursor/\n.rcg/\nnode_modules/\n");
  for (const char* file : {".cursor/rules/a.mdc", "node_modules/x/AGENTS.md"}) git.write(file, kNever);
  git.write(".rcg/config.yaml", "min_score: 1\n");
  const json diagnostics = json_of(git, {"check"})["diagnostics"];
  EXPECT_THAT(each(diagnostics, "file"),
              AllOf(testing::IsSupersetOf({".cursor/rules/a.mdc", ".rcg/config.yaml", "CLAUDE.local.md"}),
                    Not(testing::Contains(HasSubstr("node_modules")))));
  EXPECT_THAT(run_rcg(git, {"explain", "a.c", "--agent", "claude"}).out, HasSubstr("CLAUDE.local.md"));
  EXPECT_THAT(run_rcg(git, {"check", "--agent", "codex"}).out, Not(HasSubstr("CLAUDE.local.md")));
  EXPECT_THAT(run_rcg(git, {"check", "--format", "markdown"}).out, Not(HasSubstr("CLAUDE.local.md")));
}

TEST_F(Privacy, AcceptingSaysThatGitIgnoresItsFile) {
  git.write(".gitignore", ".rcg\n");
  EXPECT_THAT(rcg_ok(git, {"accept", "--all"}), HasSubstr("git add --force .rcg/accepted.yaml"));
  const std::string once = git.read(".rcg/accepted.yaml");
  EXPECT_THAT(rcg_ok(git, {"accept", "--all"}), HasSubstr("git ignores"));
  EXPECT_EQ(git.read(".rcg/accepted.yaml"), once);
}

TEST(UserStore, IsClosedToOthersEvenIfItWasOpen) {
  const TempFolder cache;
  const TempFolder folder;
  folder.write("AGENTS.md", kAlways);
  for (int run = 0; run < 2; ++run) {
    ASSERT_EQ(run_rcg(folder, {"check"}, {{"XDG_CACHE_HOME", cache.path()}}).status, 0);
    EXPECT_TRUE(fs::exists(cache.path() / "rcg/store.db"));
    EXPECT_EQ(fs::status(cache.path() / "rcg").permissions(), fs::perms::owner_all);
    fs::permissions(cache.path() / "rcg", fs::perms::all);
  }
}

TEST(CiLog, NoOutputHoldsACommandOfTheUsers) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  std::string rules = "- Never commit the lockfile ##[error]a ##vso[task.complete]b.\n";
  for (std::string filler; filler.size() < 100; filler += " so")
    rules += "- Always print" + filler + " ::stop-commands::x here.\n";
  git.write("::error::/CLAUDE.md", rules + "- Write\u202E tests.\n");
  git.git({"add", "--all"});
  for (const std::vector<std::string>& command : {std::vector<std::string>{"diff", "--staged", "--all"},
                                                  {"hook", "run"},
                                                  {"rules"},
                                                  {"rules", "--format=json"},
                                                  {"rules", "--format=markdown"},
                                                  {"query", "SELECT file, text FROM rules"},
                                                  {"graph", "export", "--format=graphviz"},
                                                  {"report"}}) {
    const ProcessResult result = run_rcg(git, command);
    const std::string log = '\n' + result.out + '\n' + result.err;
    EXPECT_THAT(log, AllOf(HasSubstr("::error::"), Not(testing::ContainsRegex("\n *::")),
                           Not(testing::ContainsRegex("##[a-z]*\\["))))
        << command.back();
  }
  EXPECT_THAT(each(json_of(git, {"rules"})["rules"], "text"), testing::Contains(HasSubstr("##[error]a ##vso[")));
}

}  // namespace
}  // namespace rcg::e2e
