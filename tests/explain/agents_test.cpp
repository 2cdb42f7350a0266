#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

// Prose of exactly that size, in lines of 50 bytes.
std::string text_of_size(std::size_t bytes) {
  std::string text;
  while (text.size() < bytes) text += "Somebody once told of the harbour and its boats.\n\n";
  return text.substr(0, bytes);
}

std::string skill(const std::string& description, const std::string& more = "") {
  return "---\ndescription: " + description + '\n' + more + "---\n" + text_of_size(400);
}

json costs_for(const json& agents, const std::string& agent) {
  for (const json& entry : agents) {
    if (entry["agent"] == agent) return entry;
  }
  throw std::runtime_error(agent + " is not listed");
}

json loaded_by(const TempFolder& folder, const std::string& agent, std::vector<std::string> arguments = {}) {
  arguments.insert(arguments.begin(), "agents");
  return costs_for(json_of(folder, arguments)["agents"], agent);
}

TEST(Agents, EachPaysForItsOwnFilesWhenItLoadsThem) {
  const TempFolder folder;
  folder.write("AGENTS.md", text_of_size(4000));
  folder.write("CLAUDE.md", "@docs/style.md\n\n");
  folder.write("docs/style.md", text_of_size(800));
  folder.write("web/AGENTS.md", text_of_size(200));
  folder.write(".claude/settings.json", R"json({"permissions": {"deny": ["Bash(rm:*)"]}})json");
  const json claude = loaded_by(folder, "claude");
  EXPECT_THAT(each(claude["files"], "file"), ElementsAre(".claude/settings.json", "CLAUDE.md", "docs/style.md"));
  EXPECT_THAT(each(claude["files"], "when"), ElementsAre("enforced", "always", "always"));
  EXPECT_EQ(claude["files"][2]["through"]["file"], "CLAUDE.md");
  EXPECT_EQ(claude["tokens"]["total"], 204);
  EXPECT_EQ(loaded_by(folder, "codex")["tokens"]["total"], 1000);
  EXPECT_EQ(loaded_by(folder, "codex")["tokens"]["by_path"], 50);
  EXPECT_EQ(loaded_by(folder, "codex", {"--target", "web/a.ts"})["tokens"]["total"], 1050);
  EXPECT_THAT(each(loaded_by(folder, "codex", {"--target", "a.ts"})["files"], "file"), ElementsAre("AGENTS.md"));
}

TEST(Agents, ASkillsDescriptionIsAlwaysPaidForAndItsBodyIsNot) {
  const TempFolder folder;
  folder.write(".claude/skills/ship/SKILL.md", skill("Deploy it"));
  folder.write(".claude/skills/wipe/SKILL.md", skill("Only by name", "disable-model-invocation: true\n"));
  folder.write("web/.claude/skills/art/SKILL.md", skill("Draw"));
  const json bytes = loaded_by(folder, "claude")["bytes"];
  EXPECT_EQ(bytes["total"], std::string("shipDeploy it").size());
  EXPECT_EQ(bytes["by_path"], std::string("artDraw").size());
  EXPECT_GT(bytes["on_demand"], 1200);
}

TEST(Agents, ACapCutsWhereTheAgentCuts) {
  const TempFolder folder;
  folder.write("AGENTS.md", text_of_size(30'000));
  folder.write("web/AGENTS.md", text_of_size(5000));
  std::string japanese = "---\ntrigger: always_on\n---\n";
  for (int i = 0; i < 1300; ++i) japanese += "港の船の話です。\n\n";
  folder.write(".windsurf/rules/a.md", japanese);
  const json codex = loaded_by(folder, "codex", {"--target", "web/a.ts"});
  EXPECT_EQ(codex["bytes"]["total"], 32'768);
  EXPECT_EQ(codex["bytes"]["cut_off"], 35'000 - 32'768);
  // 1,027 of its 13,027 characters: 102 lines of 26 bytes, and 7 characters of another.
  EXPECT_EQ(loaded_by(folder, "windsurf")["bytes"]["cut_off"], 102 * 26 + 17);
  EXPECT_THAT(rcg_ok(folder, {"agents"}), AllOf(HasSubstr("Cut off"), HasSubstr("web/AGENTS.md:111")));
  folder.write(".codex/config.toml", "project_doc_max_bytes = 1000\n");
  EXPECT_EQ(loaded_by(folder, "codex", {"--target", "web/a.ts"})["bytes"]["total"], 1000);
}

TEST(Agents, OnlyClaudeCodeDropsComments) {
  const TempFolder folder;
  const std::string comment = "<!-- For people\r\nonly -->";
  const std::string rest = "\r\n- Use tabs. <!-- inline -->\r\n```\r\n<!-- code -->\r\n```\r\n";
  folder.write("CLAUDE.md", comment + rest);
  EXPECT_EQ(loaded_by(folder, "claude")["bytes"]["always"], rest.size());
  EXPECT_EQ(loaded_by(folder, "cursor")["bytes"]["always"], comment.size() + rest.size());
}

TEST(Agents, NamesWhatIsNotLoadedAndWhy) {
  const TempFolder folder;
  folder.write("AGENTS.md", kAlways);
  folder.write("CLAUDE.md", kHarmless);
  folder.write("GEMINI.md", kHarmless);
  folder.write(".cursor/rules/style.md", kHarmless);
  folder.write(".claude/rules.md", kHarmless);
  const json unloaded = json_of(folder, {"agents"})["not_loaded"];
  EXPECT_THAT(each(unloaded, "file"), ElementsAre(".claude/rules.md", ".cursor/rules/style.md"));
  EXPECT_THAT(each(unloaded, "why"), ElementsAre(HasSubstr("`.claude/rules/`"), HasSubstr("*.mdc")));
  const json claude = json_of(folder, {"agents", "--agent", "Claude Code"});
  EXPECT_THAT(each(claude["agents"], "agent"), ElementsAre("claude"));
  EXPECT_THAT(each(claude["not_loaded"], "why"),
              testing::IsSupersetOf({HasSubstr("`CLAUDE.md` takes its place"), HasSubstr("it is for antigravity")}));
}

TEST(Agents, OnlyTheTeamsAgentsAreShown) {
  const TempFolder folder;
  folder.write("AGENTS.md", kAlways);
  folder.write("GEMINI.md", kHarmless);
  folder.write(".rcg/config.yaml", "agents: [codex, claude]\n");
  const json report = json_of(folder, {"agents"});
  EXPECT_THAT(each(report["agents"], "agent"), ElementsAre("claude", "codex"));
  EXPECT_THAT(report["not_loaded"], IsEmpty());
  EXPECT_THAT(each(json_of(folder, {"explain"})["costs"], "agent"), ElementsAre("claude", "codex"));
  EXPECT_THAT(rcg_ok(folder, {"report"}),
              AllOf(HasSubstr("Codex"), Not(HasSubstr("Gemini")), Not(HasSubstr("Cursor"))));
  EXPECT_EQ(loaded_by(folder, "gemini", {"--agent=gemini"})["files"][0]["file"], "GEMINI.md");
}

TEST(Agents, AgreesWithExplainInEveryState) {
  const GitRepo git;
  commit_file(git, "CLAUDE.md", text_of_size(400));
  git.write("CLAUDE.md", text_of_size(800));
  git.git({"add", "--all"});
  git.write("CLAUDE.md", text_of_size(1200));
  for (const auto& [state, bytes] :
       {std::pair("--rev=HEAD", 400), std::pair("--staged", 800), std::pair("--all", 1200)}) {
    const json explained = json_of(git, {"explain", state});
    EXPECT_EQ(explained["always_loaded"]["claude"], bytes);
    EXPECT_EQ(costs_for(explained["costs"], "claude")["tokens"]["total"], bytes / 4);
    EXPECT_EQ(loaded_by(git, "claude", {state})["bytes"], costs_for(explained["costs"], "claude")["bytes"]);
  }
}

TEST(Agents, ThreeHundredSkillsAreOneLine) {
  const TempFolder folder;
  for (int i = 0; i < 300; ++i) folder.write(".claude/skills/s" + std::to_string(i) + "/SKILL.md", skill("Do a thing"));
  const std::string text = rcg_ok(folder, {"agents"});
  EXPECT_THAT(text, HasSubstr("300 skills"));
  EXPECT_LE(std::ranges::count(text, '\n'), 15);
  EXPECT_THAT(rcg_ok(folder, {"agents", "--all"}), HasSubstr(".claude/skills/s299/SKILL.md"));
}

TEST(Agents, AFilesNameStaysText) {
  const TempFolder folder;
  folder.write("\x1b[2J<b>/AGENTS.md", kAlways);
  EXPECT_THAT(rcg_ok(folder, {"agents"}), AllOf(HasSubstr("[2J<b>/AGENTS.md"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(rcg_ok(folder, {"agents", "--format=markdown"}), testing::ContainsRegex("\n- `[^`]*<b>/AGENTS.md`"));
}

}  // namespace
}  // namespace rcg::e2e
