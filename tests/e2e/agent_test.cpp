#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

json only_finding(const TempFolder& folder, const std::string& agent = "") {
  const json report = json_of(
      folder, agent.empty() ? std::vector<std::string>{"check"} : std::vector<std::string>{"check", "--agent", agent});
  EXPECT_THAT(report["findings"], testing::SizeIs(1));
  return report["findings"].at(0);
}

TEST(Agent, AFindingNamesWhoLoadsBothOrIsDrift) {
  const TempFolder folder;
  folder.write(".cursorrules", kAlways);
  folder.write("AGENTS.md", kNever);
  EXPECT_EQ(only_finding(folder)["agents"], json({"cline", "cursor"}));
  EXPECT_EQ(only_finding(folder)["drift"], false);
  folder.remove("AGENTS.md");
  folder.write("GEMINI.md", kNever);
  EXPECT_THAT(only_finding(folder)["agents"], IsEmpty());
  EXPECT_EQ(only_finding(folder)["drift"], true);
  EXPECT_THAT(json_of(folder, {"check", "--agent", "gemini"})["findings"], IsEmpty());
}

TEST(Agent, NothingBlocksOnAnUnconfirmedFact) {
  const std::vector<std::array<std::string, 4>> cases{
      {"cursor", "AGENTS.md", "web/.cursor/rules/a.mdc", "alwaysApply: true"},
      {"cursor", "AGENTS.md", ".cursor/rules/a.mdc", "globs: src/*.{ts,tsx}"},
      {"cursor", ".cursorrules", ".cursor/rules/a.mdc", "alwaysApply: true"},
      {"kiro", "AGENTS.md", ".kiro/steering/a.md", "inclusion: fileMatch\nfileMatchPattern: src/**"},
      {"windsurf", "AGENTS.md", ".windsurf/rules/a.md", "title: Lockfiles"},
  };
  for (const auto& [agent, sure, doubted, front_matter] : cases) {
    const TempFolder folder;
    folder.write(sure, kAlways);
    folder.write(doubted, "---\n" + front_matter + "\n---\n" + kNever);
    const json finding = only_finding(folder, agent);
    EXPECT_EQ(finding["blocking"], false) << doubted;
    EXPECT_THAT(finding["reason"].get<std::string>(), HasSubstr("unconfirmed"));
  }
}

TEST(Agent, ARulePastTheSizeCapIsNotSeen) {
  const TempFolder folder;
  folder.write(".codex/config.toml", "project_doc_max_bytes = 30\n");
  folder.write("AGENTS.md", std::string(kAlways) + kNever);
  EXPECT_THAT(json_of(folder, {"check", "--agent", "codex"})["findings"], IsEmpty());
  EXPECT_THAT(only_finding(folder)["agents"], Not(testing::Contains("codex")));
  EXPECT_EQ(only_finding(folder, "cursor")["blocking"], true);
  EXPECT_EQ(json_of(folder, {"classify", "AGENTS.md:1", "AGENTS.md:2", "--agent", "codex"})["label"],
            "disjoint_applicability");
}

TEST(Agent, NarrowsHistoryAndTheHookToo) {
  const GitRepo git;
  commit_file(git, "CLAUDE.md", kAlways);
  commit_file(git, ".kiro/steering/a.md", kNever);
  EXPECT_EQ(json_of(git, {"diff", "HEAD~1..HEAD"})["status"], "fail");
  EXPECT_EQ(json_of(git, {"diff", "HEAD~1..HEAD", "--agent", "kiro"})["status"], "pass");
  EXPECT_THAT(json_of(git, {"log", "--agent", "claude"})["commits"], testing::SizeIs(1));
  git.write(".roorules", "- Use npm.\n");
  git.write(".windsurfrules", "- Use pnpm.\n");
  git.git({"add", "."});
  EXPECT_EQ(run_rcg(git, {"hook", "run", "--agent", "roo"}).status, 0);
  EXPECT_EQ(run_rcg(git, {"hook", "run"}).status, 1);
  EXPECT_THAT(rcg_error(git, {"check", "--agent", "clod"}), HasSubstr("unknown agent 'clod'"));
}

TEST(Agents, OfAFindingIncludeThoseThatLoadOnlyACopyOfOneSide) {
  const GitRepo git;
  git.write("GEMINI.md", "- Always use Jest.\n");
  git.write("CLAUDE.md", "- Test runner: Jest\n");
  git.write(".claude/rules/tests.md", "- Always use Vitest.\n");
  const json findings = json_of(git, {"check"}).at("findings");
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_THAT(findings[0].at("agents").dump(), HasSubstr("claude"));
}

}  // namespace
}  // namespace rcg::e2e
