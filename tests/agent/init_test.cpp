#include <fstream>
#include <map>

#include "agent/session.hpp"
#include "rcg/support/hash.hpp"

namespace rcg::e2e {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::Key;

const std::vector<std::string> kEverything{"init",  "--yes",    "--action",
                                           "./rcg", "--agents", "claude,codex,copilot,cursor,gemini"};
const std::vector<std::string> kClaudeHook{"init", "--agent-hook", "--agent", "claude"};
constexpr const char* kSettings = ".claude/settings.json";

// Each file and folder outside .git, and each hook, with its mode and bytes.
std::map<std::string, std::string> tree_of(const GitRepo& git) {
  std::map<std::string, std::string> tree;
  for (const auto& entry : fs::recursive_directory_iterator(git.path())) {
    const std::string path = entry.path().lexically_relative(git.path());
    if (path.starts_with(".git/") && !path.starts_with(".git/hooks/")) continue;
    tree[path] = std::to_string(static_cast<int>(entry.symlink_status().permissions())) +
                 (entry.is_regular_file() ? git.read(path) : "");
  }
  return tree;
}

json settings_in(const GitRepo& git) { return json::parse(git.read(kSettings), nullptr, true, true); }

TEST(InitAgents, AddsEverythingOnceRaisesNothingAndTakesItAllBack) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  fs::create_directory(git.path() / ".cursor");
  const auto before = tree_of(git);
  const std::string said = rcg_ok(git, kEverything);
  const auto after = tree_of(git);
  for (const char* file :
       {kSettings, ".codex/hooks.json", ".github/hooks/rcg.json", ".cursor/hooks.json", ".gemini/settings.json",
        ".claude/skills/review-rules/SKILL.md", ".agents/skills/review-rules/SKILL.md", ".github/workflows/rcg.yml",
        ".git/hooks/pre-commit"}) {
    EXPECT_THAT(after, Contains(Key(file)));
    EXPECT_THAT(said, HasSubstr(file));
  }
  rcg_ok(git, kEverything);
  EXPECT_EQ(tree_of(git), after);
  const json report = json_of(git, {"check"});
  EXPECT_THAT(report["findings"], IsEmpty());
  EXPECT_THAT(report["diagnostics"], IsEmpty());
  rcg_ok(git, {"init", "--undo"});
  EXPECT_EQ(tree_of(git), before);
  EXPECT_THAT(rcg_ok(git, {"init", "--undo"}), HasSubstr("nothing"));
}

TEST(InitAgents, FindsWhatIsInUseAndWithoutATerminalOnlyOffersIt) {
  const GitRepo git;
  git.write("web/CLAUDE.md", kAlways);
  git.write(".cursor/rules/a.mdc", "---\nalwaysApply: true\n---\n" + std::string(kHarmless));
  git.write("lefthook.yml", "");
  git.write(".gitignore", "hooks.json\n");
  EXPECT_THAT(rcg_ok(git, {"init"}), AllOf(HasSubstr("agents: Claude Code (web/CLAUDE.md), Cursor (.cursor)\n"),
                                           HasSubstr("hook manager: lefthook"), HasSubstr("--agent-hook")));
  EXPECT_THAT(tree_of(git), Not(Contains(Key(".claude"))));
  EXPECT_THAT(rcg_ok(git, {"init", "--agent-hook"}), HasSubstr("git add --force .cursor/hooks.json\n"));
  EXPECT_THAT(tree_of(git), AllOf(Contains(Key(kSettings)), Contains(Key(".cursor/hooks.json")),
                                  Not(Contains(Key(".codex"))), Not(Contains(Key(".agents")))));
}

TEST(InitAgents, LooksInTheHomeFolderOnlyIfTheProjectTellsLittle) {
  const GitRepo git;
  const TempFolder home;
  home.write(".cursor/mcp.json", "{}");
  git.write("AGENTS.md", kAlways);
  const auto found = [&] { return run_rcg(git, {"init"}, {{"HOME", home.path()}}).out; };
  EXPECT_THAT(found(), HasSubstr("agents: Codex (AGENTS.md), Cursor (~/.cursor)\n"));
  git.symlink("CLAUDE.md", "AGENTS.md");
  EXPECT_THAT(found(), HasSubstr("agents: Claude Code (CLAUDE.md), Codex (AGENTS.md)\n"));
}

TEST(InitAgents, OffersTheListOfAgentsAndKeepsToIt) {
  const GitRepo git;
  git.write("CLAUDE.md", kAlways);
  git.write(".clinerules", kHarmless);
  rcg_ok(git, {"init"});
  EXPECT_THAT(git.read(".rcg/config.yaml"), HasSubstr("\n# agents: [claude, cline]\n"));
  rcg_ok(git, {"init", "--undo"});
  EXPECT_THAT(rcg_error(git, {"init", "--agents", "cursr"}), HasSubstr("cursr"));
  rcg_ok(git, {"init", "--agents", "Gemini CLI, cursor"});
  EXPECT_THAT(git.read(".rcg/config.yaml"), HasSubstr("\nagents: [gemini, cursor]\n"));
  rcg_ok(git, {"init", "--yes"});
  EXPECT_THAT(tree_of(git), AllOf(Contains(Key(".gemini/settings.json")), Not(Contains(Key(".claude")))));
}

TEST(InitAgents, AsksAtATerminalBeforeItWritesAnything) {
  const GitRepo git;
  git.write("CLAUDE.md", kAlways);
  const auto answer = [&](const char* keys) {
    const std::string command = RCG_BINARY " init --no-workflow";
    return harness::run({"script", "--quiet", "--return", "--command", command, "/dev/null"}, git.path(), {}, keys);
  };
  const auto before = tree_of(git);
  EXPECT_EQ(answer("y\n\x04").status, 2);
  EXPECT_EQ(tree_of(git), before);
  EXPECT_THAT(answer("n\nwhat\n\nNo\n").out, HasSubstr("hook in .claude/settings.json? [Y/n]"));
  EXPECT_THAT(tree_of(git), AllOf(Contains(Key(kSettings)), Not(Contains(Key(".git/hooks/pre-commit"))),
                                  Not(Contains(Key(".claude/skills")))));
}

TEST(InitAgents, SettingsKeepEveryByteAndGetThemBack) {
  for (const std::string text :
       {"{}", "{}\n", R"({"model":"x"})", "{ \"model\": \"x\" }\n", "{\n  \"hooks\": {}\n}\n",
        "\uFEFF{\r\n\t\"z\": 1.0e0,\r\n\t\"a\": \"\\u00e9 } //\" // last\r\n}\r\n",
        "// top\n{\n    /* } */ \"hooks\": {\n        \"PostToolUse\": [],\n        \"Stop\": [] \n    }\n  // z\n}",
        "{\n  // nothing yet\n}\n", R"({"hooks": 1, "hooks": {"PostToolUse": [{"hooks": [{"command": "fmt"}]}]}})"}) {
    const GitRepo git;
    git.write(kSettings, text);
    fs::permissions(git.path() / kSettings, fs::perms::owner_read | fs::perms::owner_write);
    const auto before = tree_of(git);
    // rcg's own reading of the settings is not in question here.
    run_rcg(git, kClaudeHook);
    const std::string merged = git.read(kSettings);
    std::size_t at = 0;
    for (const char c : text) at = at == std::string::npos ? at : merged.find(c, at);
    EXPECT_NE(at, std::string::npos) << merged;
    EXPECT_THAT(settings_in(git)["hooks"]["PostToolUse"].back().dump(), HasSubstr("rcg hook agent")) << merged;
    EXPECT_EQ(std::ranges::count(merged, '\r'), text.ends_with("\r\n") ? std::ranges::count(merged, '\n') : 0);
    rcg_ok(git, {"init", "--undo"});
    EXPECT_EQ(tree_of(git), before) << merged;
  }
}

TEST(InitAgents, WhatItCannotMergeIsLeftAloneAndTheRestIsDone) {
  for (const auto& [text, cause] : {std::pair("{\n\"a\": 1,\n}", "not valid JSON at line 3"),
                                    {"[]", "not a JSON object"},
                                    {"{\"hooks\": []}", "`hooks` in it is not an object"},
                                    {R"({"hooks": {"beforeSubmitPrompt": {}}})", "is not a list"}}) {
    const GitRepo git;
    git.write(".cursor/hooks.json", text);
    EXPECT_THAT(rcg_error(git, kEverything), AllOf(HasSubstr("left .cursor/hooks.json alone"), HasSubstr(cause)));
    EXPECT_EQ(git.read(".cursor/hooks.json"), text);
    EXPECT_THAT(git.read(kSettings), HasSubstr("rcg hook agent"));
  }
}

TEST(InitAgents, WritesThroughASymlinkOnlyWithinTheWorkTree) {
  const GitRepo git;
  const TempFolder outside;
  git.write("shared/settings.json", "{}\n");
  git.symlink(kSettings, "../shared/settings.json");
  git.write(".agents/skills/.keep", "");
  git.symlink(".claude/skills", "../.agents/skills");
  git.symlink(".cursor", outside.path());
  const auto before = tree_of(git);
  EXPECT_THAT(rcg_error(git, kEverything), HasSubstr("left .cursor/hooks.json alone: a symlink"));
  EXPECT_TRUE(fs::is_empty(outside.path()));
  EXPECT_THAT(git.read("shared/settings.json"), HasSubstr("rcg hook agent"));
  rcg_ok(git, {"init", "--undo"});
  EXPECT_EQ(tree_of(git), before);
}

TEST(InitUndo, KeepsWhatTheUserAddedSince) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", std::string(kAlways) + kNever);
  rcg_ok(git, kEverything);
  rcg_ok(git, {"init", "--baseline"});
  commit_file(git, "CLAUDE.md", "- Always squash commits.\n- Never squash commits.\n");
  rcg_ok(git, {"accept", "--all"});
  json settings = settings_in(git);
  settings["model"] = "x";
  settings["hooks"]["PostToolUse"][0]["hooks"].push_back({{"command", "fmt"}});
  settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]["timeout"] = 77;
  std::string text = settings.dump(4);
  git.write(kSettings, text.insert(text.find("77"), "// slow disk\n"));
  const std::vector<std::string> edited{".rcg/config.yaml", ".github/workflows/rcg.yml",
                                        ".claude/skills/review-rules/SKILL.md"};
  for (const std::string& file : edited) git.write(file, git.read(file) + "# Ours.\n");

  const std::string said = rcg_ok(git, {"init", "--undo"});
  for (const std::string& file : edited) {
    EXPECT_THAT(said, HasSubstr("kept " + file));
    EXPECT_THAT(git.read(file), HasSubstr("# Ours."));
  }
  EXPECT_THAT(git.read(kSettings), AllOf(HasSubstr("// slow disk\n"), Not(HasSubstr("rcg"))));
  EXPECT_EQ(settings_in(git)["model"], "x");
  EXPECT_EQ(settings_in(git)["hooks"]["PostToolUse"][0]["hooks"], R"([{"command": "fmt"}])"_json);
  EXPECT_THAT(git.read(".rcg/accepted.yaml"), AllOf(HasSubstr("squash"), Not(HasSubstr("lockfile"))));
}

TEST(InitUndo, KeepsWhatWasThereBefore) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", std::string(kAlways) + kNever);
  rcg_ok(git, {"hook", "install"});
  git.write(".claude/skills/review-rules/SKILL.md", rcg_ok(git, {"review", "skill"}));
  const auto before = tree_of(git);
  rcg_ok(git, {"init", "--undo", "--yes"});
  EXPECT_EQ(tree_of(git), before);
  rcg_ok(git, {"init", "--yes", "--baseline"});
  rcg_ok(git, {"init", "--undo"});
  EXPECT_EQ(tree_of(git), before);
}

TEST(InitUndo, TakesBackTheSkillOfAnotherVersion) {
  const GitRepo git;
  rcg_ok(git, {"init", "--skill", "--agent", "claude"});
  const std::string skill = ".claude/skills/review-rules/SKILL.md";
  const std::string hash = content_hash(git.read(skill));
  std::string journal = git.read(".git/rcg/init-journal");
  ASSERT_THAT(journal, HasSubstr(hash));
  git.write(skill, "# An earlier wording\n");
  git.write(".git/rcg/init-journal", journal.replace(journal.find(hash), hash.size(), content_hash(git.read(skill))));
  EXPECT_THAT(rcg_ok(git, {"init", "--undo"}), HasSubstr("removed " + skill));
}

TEST(InitUndo, WorksInATeammatesClone) {
  const GitRepo origin;
  commit_file(origin, kSettings, "{\n  \"model\": \"x\"\n}\n");
  const std::string before = origin.git({"rev-parse", "HEAD^{tree}"});
  rcg_ok(origin, {"init", "--yes", "--action", "./rcg"});
  origin.commit();
  for (const char* line_ends : {"core.autocrlf=false", "core.autocrlf=true"}) {
    const GitRepo clone(origin, {"--config", line_ends});
    rcg_ok(clone, {"hook", "install"});
    rcg_ok(clone, {"init", "--undo"});
    clone.git({"add", "--all"});
    EXPECT_EQ(clone.git({"write-tree"}), before) << clone.git({"status"});
    EXPECT_THAT(tree_of(clone), Not(Contains(Key(".git/hooks/pre-commit"))));
  }
}

TEST(InitAgents, TheCommittedHookIsHarmlessWithoutRcgOrWithAnOldOne) {
  const GitRepo git;
  rcg_ok(git, kClaudeHook);
  const std::string command = settings_in(git).at("/hooks/UserPromptSubmit/0/hooks/0/command"_json_pointer);
  const TempFolder programs;
  programs.symlink("cat", "/bin/cat");
  for (int round = 0; round < 2; ++round) {
    const ProcessResult result =
        harness::run({"/bin/sh", "-c", command}, git.path(), {{"PATH", programs.path()}}, "{}");
    EXPECT_THAT(result, PassesSilently());
    EXPECT_EQ(result.out, "");
    write_script(programs, "rcg", "#!/bin/sh\necho unknown action >&2; exit 2\n");
  }
}

TEST(Plugin, HasTheSkillAndTheHookOfThisBuild) {
  const GitRepo git;
  std::ifstream skill(RCG_SOURCE_DIR "/plugin/skills/review-rules/SKILL.md");
  EXPECT_EQ(std::string(std::istreambuf_iterator<char>(skill), {}), rcg_ok(git, {"review", "skill"}));
  rcg_ok(git, kClaudeHook);
  EXPECT_EQ(json::parse(std::ifstream(RCG_SOURCE_DIR "/plugin/hooks/hooks.json")), settings_in(git));
}

}  // namespace
}  // namespace rcg::e2e
