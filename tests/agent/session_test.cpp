#include "agent/session.hpp"

namespace rcg::e2e {
namespace {

const std::string kReversible = "- Keep every database migration reversible.\n";
const std::string kFridays = "- Always deploy on Fridays.\n- Never deploy on Fridays.\n";

class AgentHook : public testing::Test {
 protected:
  AgentHook() { commit_file(git, "AGENTS.md", kAlways + kReversible); }

  const GitRepo git;
  const Session agent{git};
};

TEST_F(AgentHook, TellsOfAContradictionOnceAndAgainWhenItComesBack) {
  EXPECT_THAT(agent.write("CLAUDE.md", kNever),
              AllOf(TellsOfTheLockfile(), HasSubstr("CLAUDE.md:1"), HasSubstr("AGENTS.md:1")));
  EXPECT_EQ(agent.edited("CLAUDE.md"), "");
  EXPECT_EQ(agent.write("CLAUDE.md", std::string(kHarmless) + kNever), "");
  EXPECT_EQ(agent.shell("git add . && git commit -qm Rules"), "");
  EXPECT_EQ(agent.write("CLAUDE.md", kHarmless), "");
  EXPECT_THAT(agent.shell("git checkout CLAUDE.md"), TellsOfTheLockfile());
}

TEST_F(AgentHook, AProblemIsNewAgainAfterSomethingElseMendedIt) {
  EXPECT_THAT(agent.write("CLAUDE.md", kNever), TellsOfTheLockfile());
  EXPECT_EQ(agent.shell("git clean --force"), "");
  EXPECT_THAT(agent.write("CLAUDE.md", kNever), TellsOfTheLockfile());
  git.write("CLAUDE.md", kHarmless);
  agent.prompt();
  EXPECT_THAT(agent.write("CLAUDE.md", kNever), TellsOfTheLockfile());
}

TEST_F(AgentHook, EachSessionHearsForItself) {
  EXPECT_THAT(agent.write("CLAUDE.md", kNever), TellsOfTheLockfile());
  EXPECT_THAT(Session(git, "two").edited("CLAUDE.md"), TellsOfTheLockfile());
}

TEST_F(AgentHook, NamesEachTwinOnceUntilItIsBehindAgain) {
  commit_file(git, "GEMINI.md", kReversible);
  commit_file(git, "CLAUDE.md", kReversible);
  const std::string longer = "- Keep every database migration reversible and small.\n";
  EXPECT_THAT(agent.write("CLAUDE.md", longer),
              AllOf(HasSubstr("Twin left behind"), HasSubstr("AGENTS.md:2"), HasSubstr("GEMINI.md:1")));
  EXPECT_THAT(agent.write("GEMINI.md", longer), Not(HasSubstr("Twin")));
  agent.write("GEMINI.md", kReversible);
  EXPECT_THAT(agent.write("GEMINI.md", longer), AllOf(HasSubstr("Twin left behind"), HasSubstr("AGENTS.md:2")));
}

TEST_F(AgentHook, NamesRelatedRulesOnceThoughTheRuleIsReworded) {
  EXPECT_THAT(agent.write("CLAUDE.md", "- Prefer a one-way database migration to a reversible one.\n"),
              AllOf(HasSubstr("Related to CLAUDE.md:1"), HasSubstr("AGENTS.md:2")));
  EXPECT_EQ(agent.write("CLAUDE.md", "- Prefer a simple one-way database migration to a reversible one.\n"), "");
}

TEST_F(AgentHook, TellsWhatIsStaleWithTheEvidenceOfHistory) {
  commit_file(git, "src/routes.py", "routes = []\n");
  git.git({"mv", "src/routes.py", "src/urls.py"});
  git.commit();
  const std::string rule = "- Register new pages in `src/routes.py`.\n";
  EXPECT_THAT(agent.write("CLAUDE.md", rule),
              AllOf(HasSubstr("Stale"), HasSubstr("src/urls.py"), HasSubstr("CLAUDE.md:1")));
  EXPECT_EQ(agent.write("CLAUDE.md", kHarmless + rule), "");
}

TEST_F(AgentHook, QuotesTheStaleSentenceOfSeveralOnALine) {
  commit_file(git, "src/routes.py", "routes = []\n");
  git.git({"mv", "src/routes.py", "src/urls.py"});
  git.commit();
  EXPECT_THAT(agent.write("CLAUDE.md", "- Keep each view short. Register new pages in `src/routes.py`.\n"),
              HasSubstr("`src/urls.py`\n  CLAUDE.md:1 \"Register new pages"));
}

TEST_F(AgentHook, TellsWhatTheLossOfARuleFileBreaks) {
  commit_file(git, "docs/style.md", kHarmless);
  commit_file(git, "CLAUDE.md", "@docs/style.md\n");
  EXPECT_THAT(agent.shell("rm docs/style.md"), AllOf(HasSubstr("CLAUDE.md:1"), HasSubstr("docs/style.md")));
}

TEST_F(AgentHook, LeavesOutWhatTheUserWroteBeforeThePrompt) {
  git.write("CLAUDE.md", kFridays);
  EXPECT_EQ(agent.prompt(), "");
  EXPECT_EQ(agent.shell("cat CLAUDE.md"), "");
  EXPECT_THAT(agent.write("CLAUDE.md", kFridays + kNever), AllOf(TellsOfTheLockfile(), Not(HasSubstr("Fridays"))));
  git.write("GEMINI.md", "- Always squash commits.\n- Never squash commits.\n");
  EXPECT_EQ(agent.prompt(), "");
  EXPECT_EQ(agent.shell("true"), "");
}

TEST_F(AgentHook, WithoutAPromptTakesTheEarlierTextFromThePayload) {
  git.write("GEMINI.md", "- Always squash commits.\n- Never squash commits.\n");
  git.write("CLAUDE.md", kFridays + kNever);
  json whole = Session(git, "a").payload("Write", {{"file_path", "CLAUDE.md"}});
  whole["tool_response"]["originalFile"] = kFridays;
  const json part =
      Session(git, "b").payload("Edit", {{"file_path", "CLAUDE.md"}, {"old_string", ""}, {"new_string", kNever}});
  for (const json& payload : {whole, part})
    EXPECT_THAT(agent.send(payload), AllOf(TellsOfTheLockfile(), Not(HasSubstr("Fridays")), Not(HasSubstr("squash"))));
}

TEST_F(AgentHook, EditsMadeSideBySideEachGetTheirOwnNews) {
  git.write("CLAUDE.md", kNever + std::string("- Always squash commits.\n"));
  git.write("GEMINI.md", kFridays + "- Never squash commits.\n");
  EXPECT_THAT(agent.edited("CLAUDE.md"), AllOf(TellsOfTheLockfile(), HasSubstr("squash"), Not(HasSubstr("Fridays"))));
  EXPECT_THAT(agent.edited("GEMINI.md"), AllOf(HasSubstr("Fridays"), Not(HasSubstr("Always squash"))));
}

TEST_F(AgentHook, SeesWhatACommandWroteButNotWhatItCheckedOut) {
  git.git({"switch", "--quiet", "--create", "side"});
  commit_file(git, "GEMINI.md", kFridays);
  git.git({"switch", "--quiet", "main"});
  EXPECT_EQ(agent.write("make.sh", "mkdir -p .claude/rules; echo '- Never commit the lockfile.' >.claude/rules/a.md"),
            "");
  EXPECT_EQ(agent.shell("git switch --quiet side"), "");
  EXPECT_THAT(agent.shell("sh make.sh"), AllOf(TellsOfTheLockfile(), Not(HasSubstr("Fridays"))));
  EXPECT_EQ(agent.shell("sh make.sh"), "");
}

TEST_F(AgentHook, FollowsSymlinksNewImportsAndIgnoredFiles) {
  git.symlink("GEMINI.md", "AGENTS.md");
  commit_file(git, ".gitignore", "CLAUDE.local.md\n");
  EXPECT_THAT(agent.write("GEMINI.md", kAlways + kFridays), HasSubstr("Fridays"));
  EXPECT_EQ(agent.write("docs/more.md", kHarmless), "");
  EXPECT_EQ(agent.write("CLAUDE.md", "@AGENTS.md\n@docs/more.md\n"), "");
  EXPECT_THAT(agent.write("docs/more.md", kNever), TellsOfTheLockfile());
  agent.write("docs/more.md", kHarmless);
  EXPECT_THAT(agent.write("CLAUDE.local.md", kNever), TellsOfTheLockfile());
  EXPECT_EQ(agent.write("CLAUDE.local.md", kNever + std::string("\n")), "");
}

TEST_F(AgentHook, WorksFromASubfolderAndInALinkedWorktree) {
  git.git({"worktree", "add", "--quiet", "linked"});
  git.write("linked/CLAUDE.md", kNever);
  git.write("linked/src/a.c", "");
  json payload = agent.payload("Edit", {{"file_path", "../CLAUDE.md"}});
  payload["cwd"] = git.path() / "linked/src";
  EXPECT_THAT(agent.send(payload), AllOf(TellsOfTheLockfile(), HasSubstr(" in " + (git.path() / "linked").string())));
}

TEST_F(AgentHook, SaysOnceThatTheSettingsAreBrokenAndCatchesUpAfterwards) {
  EXPECT_THAT(agent.write(".rcg/config.yaml", "min_scor: 1\n"),
              AllOf(HasSubstr("could not check"), HasSubstr("min_scor")));
  EXPECT_EQ(agent.write("CLAUDE.md", kNever), "");
  EXPECT_THAT(agent.write(".rcg/config.yaml", "min_score: 0\n"), TellsOfTheLockfile());
}

TEST_F(AgentHook, KeepsToTheTeamsAgentsAndGate) {
  commit_file(git, ".rcg/config.yaml", "agents: [codex, claude]\nwarn_on: [blocking]\n");
  EXPECT_EQ(agent.write("GEMINI.md", kFridays), "");
  EXPECT_THAT(agent.write("CLAUDE.md", kFridays), AllOf(HasSubstr("Fridays"), Not(HasSubstr("fails"))));
}

TEST_F(AgentHook, OtherEditsRunGitOnceAndReadNoRules) {
  agent.prompt();
  const std::string trace = git.path() / ".git/trace";
  const std::string payload = agent.payload("Write", {{"file_path", "src/main.c"}}).dump();
  // No repository can be opened with this backend.
  const ProcessResult result = call_hook(git, payload, {{"GIT_TRACE", trace}, {"RCG_GIT_BACKEND", "none"}});
  EXPECT_THAT(result, PassesSilently());
  EXPECT_EQ(result.out, "");
  EXPECT_EQ(std::ranges::count(git.read(".git/trace"), '\n'), 1);
  EXPECT_FALSE(std::filesystem::exists(git.path() / ".git/rcg/store.db"));
}

TEST_F(AgentHook, ItsMemoryIsBoundedAndDisposable) {
  for (int i = 0; i < 40; ++i) Session(git, std::to_string(i)).prompt();
  const std::filesystem::path memory = git.path() / ".git/rcg/agent";
  EXPECT_LE(std::distance(std::filesystem::directory_iterator(memory), {}), 32);
  agent.prompt();
  for (const auto& file : std::filesystem::directory_iterator(memory))
    std::filesystem::resize_file(file, file.file_size() - 9);
  EXPECT_THAT(agent.write("CLAUDE.md", kNever), TellsOfTheLockfile());
}

TEST(AgentHookAnywhere, NeedsNeitherACommitNorGit) {
  const GitRepo unborn;
  const TempFolder plain;
  for (const TempFolder* folder : {static_cast<const TempFolder*>(&unborn), &plain}) {
    folder->write("AGENTS.md", kAlways);
    const Session agent(*folder);
    EXPECT_EQ(agent.write("main.c", ""), "");
    EXPECT_THAT(agent.write("CLAUDE.md", kNever), TellsOfTheLockfile());
    EXPECT_EQ(agent.edited("CLAUDE.md"), "");
    EXPECT_THAT(agent.shell("printf -- '" + kFridays + "' >GEMINI.md"),
                AllOf(HasSubstr("Fridays"), Not(TellsOfTheLockfile())));
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(plain.path()), {}), 4);
}

}  // namespace
}  // namespace rcg::e2e
