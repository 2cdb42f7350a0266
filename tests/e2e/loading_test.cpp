// What is read, as files come and go. How it is compared is in the cases `loading`, `permissions` and `policies`.

#include <map>

#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

// A commit that is let through has the hook remember which paths matter.
void expect_hook_to_stop(const GitRepo& repo, const std::string& path, const std::string& text) {
  repo.commit();
  repo.write("main.c", "\n");
  repo.git({"add", "."});
  EXPECT_EQ(run_rcg(repo, {"hook", "run"}).status, 0);
  repo.commit();
  repo.write(path, text);
  repo.git({"add", "."});
  EXPECT_EQ(run_rcg(repo, {"hook", "run"}).status, 1) << path;
}

TEST(Loading, TheHookWatchesADocumentThatARuleSaysToFollow) {
  const GitRepo repo;
  repo.write("AGENTS.md", std::string(kNever) + "- Follow `docs/git.md`.\n");
  expect_hook_to_stop(repo, "docs/git.md", kAlways);
  EXPECT_THAT(run_rcg(repo, {"explain", "--target", "main.c", "--all"}).out, HasSubstr("AGENTS.md:2 points to it"));
}

TEST(Loading, TheHookWatchesWhatAnAgentsSettingsName) {
  for (const std::string glob : {"docs/*.md", "**/git.md"}) {
    const GitRepo repo;
    repo.write("AGENTS.md", kNever);
    repo.write("opencode.jsonc", "{\r\n// ours\r\n\"instructions\": [\"" + glob + "\",],}\r\n");
    expect_hook_to_stop(repo, "docs/git.md", kAlways);
  }
}

TEST(Loading, ANegatedGlobLeavesItsFilesOut) {
  const TempFolder folder;
  folder.write(".claude/rules/a.md", std::string("---\npaths: ['**/*.ts', '!**/*.test.ts']\n---\n") + kNever);
  EXPECT_THAT(run_rcg(folder, {"explain", "--target", "a.ts"}).out, HasSubstr("Never commit"));
  EXPECT_THAT(run_rcg(folder, {"explain", "--target", "a.test.ts"}).out, Not(HasSubstr("Never commit")));
}

TEST(Loading, ADeadCursorLinkIsReportedWhereverItLeads) {
  const GitRepo repo;
  repo.write(".rcg/config.yaml", "diagnostics: {missing_path: warning}\n");
  repo.write("src/app.ts", "\n");
  repo.write(".cursor/rules/a.mdc",
             "---\nalwaysApply: true\n---\n- Follow [it](mdc:SETUP.md).\n- Write them like [it](mdc:lib/client.ts).\n"
             "- See [it](mdc:src/app.ts).\n");
  EXPECT_THAT(each(json_of(repo, {"check"}).at("diagnostics"), "message"),
              ElementsAre(HasSubstr("SETUP.md"), HasSubstr("lib/client.ts")));
}

TEST(Loading, ASubmoduleHidesNoScriptThatWasRemoved) {
  const GitRepo repo;
  repo.write(".rcg/config.yaml", "diagnostics: {missing_script: warning}\n");
  repo.write("index.js", "\n");
  repo.write(".gitmodules", "[submodule \"theme\"]\n\tpath = theme\n");
  repo.write("AGENTS.md", "- Run `npm run typecheck` before committing.\n- Run `npm run theme:build` too.\n");
  repo.write("package.json", R"({"scripts": {"test": "a", "typecheck": "tsc"}})");
  repo.commit();
  repo.write("package.json", R"({"scripts": {"test": "a"}})");
  repo.commit();
  EXPECT_THAT(each(json_of(repo, {"check"}).at("diagnostics"), "message"), ElementsAre(HasSubstr("typecheck")));
}

TEST(Loading, AnEntryThatTheAgentPassesOverIsNamed) {
  const auto expect_codes = [](const std::map<std::string, std::string>& files, const std::vector<std::string>& codes) {
    const TempFolder folder;
    for (const auto& [path, text] : files) folder.write(path, text);
    EXPECT_EQ(each(json_of(folder, {"check"}).at("diagnostics"), "code"), codes) << files.begin()->second;
  };
  for (const auto* settings : {R"j({"coreTools": []})j", R"j({"tools": {"exclude": ["run_shell_command(rm)"]}})j",
                               R"j({"tools": {"confirmationRequired": ["run_shell_command(rm)"]}})j",
                               R"j({"tools": {"allowed": ["ReadFileTool"]}})j"})
    expect_codes({{".gemini/settings.json", settings}}, {"ineffective_permission"});
  for (const auto* list :
       {R"j("deny": ["Read(!a.env)", "Read(*.env)"])j", R"j("deny": ["Read(/*.env)", "Read(!a.env)"])j",
        R"j("deny": ["Read(keys/**)", "Read(!keys/a)"])j", R"j("allow": ["Read(*.env)", "Read(!a.env)"])j"})
    expect_codes({{".claude/settings.json", std::string(R"({"permissions": {)") + list + "}}"}},
                 {"ineffective_permission"});
  const auto policy = [](const std::string& keys) {
    return std::map<std::string, std::string>{{".gemini/settings.json", R"({"policyPaths": ["./p/"]})"},
                                              {"p/a.toml", "[[rule]]\ntoolName = '*'\ndecision = 'deny'\n" + keys}};
  };
  expect_codes(policy("priority = 1"), {});
  expect_codes(policy(""), {"ineffective_permission"});
  expect_codes(policy("priority = 1\nargsPattern = 'a+'"), {"policy_too_complex"});
  expect_codes(policy("priority ="), {"invalid_rule_list"});
  expect_codes({{"opencode.json", R"({"instructions": ["gone.md", "https://example.com/a.md"]})"}}, {"broken_import"});
  expect_codes({{".codex/rules/a.rules", "for x in ['a']:\n  prefix_rule(pattern = [x])\n"}}, {"policy_too_complex"});
  expect_codes({{".codex/rules/a.rules", "prefix_rule(pattern = ['a'], decision = 'deny')"}}, {"invalid_rule_list"});
}

}  // namespace
}  // namespace rcg::e2e
