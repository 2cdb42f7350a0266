#include "rcg/formats/resolve.hpp"

#include <gmock/gmock.h>

#include <map>

#include "formats/resolved.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(Resolve, EachFormatHasItsScope) {
  struct Case {
    std::string path, front_matter, expected;
  };
  const std::vector<Case> cases{
      {"agents.MD", "", "always **"},
      {"app/[id]/AGENTS.md", "globs: a", "directory app/\\[id\\]/**"},
      {"docs/AGENTS.md", "", "directory docs/**"},
      {"a/.claude/CLAUDE.md", "", "directory a/**"},
      {".gemini/GEMINI.md", "", "always **"},
      {"MEMORY.md", "", "always **"},
      {"a/.agent/memory.md", "", "directory a/**"},
      {".cursorrules", "", "always **"},
      {".cursor/rules/a.mdc", "globs: *.ts\nalwaysApply: True", "always **"},
      {"web/.cursor/rules/x/a.mdc", "globs: *.{ts,tsx}, web/lib/", "glob web/**/*.ts,web/**/*.tsx,web/lib/**"},
      {"web/.cursor/rules/a.mdc", "description: Tests\nglobs:", "model web/**"},
      {".cursor/rules/a.mdc", "", "manual **"},
      {".claude/rules/agents.md", "paths:\n  - src/**", "glob src/**"},
      {".windsurf/rules/a.md", "", "always **"},
      {".agents/rules/a.md", "trigger: glob\nglobs: '*.go'", "glob **/*.go"},
      {".windsurf/rules/a.md", "trigger: always_on\nglobs: *.go", "always **"},
      {".devin/rules/a.md", "trigger: model_decision", "model **"},
      {".github/copilot-instructions.md", "", "always **"},
      {".github/instructions/a.instructions.md", "applyTo: 'a/*,b/*'", "glob a/*,b/*"},
      {".clinerules", "", "always **"},
      {".clinerules/a.txt", "paths: []", "glob "},
      {".roo/rules-code/a.md", "", "always **"},
      {".kiro/steering/a.md", "inclusion: fileMatch\nfileMatchPattern: ['a/*']", "glob a/*"},
      {".junie/AGENTS.md", "", "always **"},
      {".junie/guidelines.md", "", "always **"},
      {".amazonq/rules/x/a.md", "", "always **"},
      {".rules", "", "always **"},
      {"web/.ruler/x/a.md", "", "directory web/**"},
      {".rulesync/rules/a.md", "root: true\nglobs: ['a/*']", "always **"},
      {".rulesync/rules/a.md", "globs: ['a/*']\ncursor:\n  globs: ['b/*']", "glob a/*"},
      {".continue/rules/a.md", "globs: a/*", "glob a/*"},
      {"web/.cursor/rules/a.mdc", "globs: *.ts, !gen/**", "glob web/**/*.ts,!web/gen/**"},
      {".cursor/rules/a.mdc", "globs: !a/**", "glob **/*,!a/**"},
      {".cursor/rules/a.mdc", "globs: a/b/*, !a/**", "glob "},
      {".cursor/rules/a.mdc", "globs: a/!(*.test|*.d).ts", "glob a/*.ts,!a/*.d.ts,!a/*.test.ts"},
  };
  for (const auto& [path, front_matter, expected] : cases) {
    auto summary = summary_of({{path, "---\n" + front_matter + "\n---\nUse tabs."}});
    std::erase_if(summary, [](const std::string& line) { return line.starts_with("note "); });
    EXPECT_THAT(summary, ElementsAre(join({path, expected}, " ")));
  }
}

TEST(Resolve, LookAlikesAreNoRuleFiles) {
  for (const auto* path :
       {"docs/memory.md", "src/memory.md", "docs/concepts/agents.md", "site/Claude.md", "README.md",
        ".claude/commands/README.md", ".claude/skills/a/notes.md", ".clinerules/hooks/a.md", ".cursor/rules/README.md",
        ".cursor/rules/a.png", ".ruler/mcp.json", "udev/a.rules", "a/.rules", "models/qwen.md", ".roorules.bak"}) {
    EXPECT_FALSE(is_candidate(path)) << path;
  }
}

TEST(Resolve, ReportsSettingsThatDoNotWork) {
  EXPECT_THAT(summary_of({{".claude/rules/a.md", "---\nglobs: *.ts\n---"},
                          {".cursor/rules/b.md", ""},
                          {".cursor/rules/c.mdc", "---\nglobs: " + std::string(2000, 'a') + "\n---"},
                          {".windsurf/rules/d.md", "---\ntrigger: glob\n---"}}),
              ElementsAre(".claude/rules/a.md always **", ".cursor/rules/b.md manual **", ".cursor/rules/c.mdc glob **",
                          ".windsurf/rules/d.md manual **", "note ignored_setting .claude/rules/a.md",
                          "warning unread_extension .cursor/rules/b.md", "warning unsupported_glob .cursor/rules/c.mdc",
                          "warning bad_setting .windsurf/rules/d.md"));
}

TEST(Resolve, SomeAgentsLoadAFileOnlyInTheAbsenceOfAnother) {
  EXPECT_THAT(agents_for({{"AGENTS.md", ""}}, "AGENTS.md"),
              ElementsAre("antigravity", "claude", "cline", "codex", "copilot", "cursor", "kiro", "roo", "windsurf"));
  EXPECT_THAT(agents_for({{"a/AGENTS.md", ""}, {"CLAUDE.md", ""}}, "a/AGENTS.md"), Not(Contains("claude")));
  EXPECT_THAT(agents_for({{"AGENTS.md", ""}, {"a/CLAUDE.md", ""}}, "AGENTS.md"), Contains("claude"));
  EXPECT_THAT(agents_for({{"AGENTS.md", ""}, {"CLAUDE.md", "@AGENTS.md"}}, "AGENTS.md"), Contains("claude"));
  EXPECT_THAT(agents_for({{"AGENTS.md", ""}, {"AGENTS.override.md", ""}}, "AGENTS.md"), Not(Contains("codex")));
  EXPECT_THAT(agents_for({{".roorules", ""}, {".roo/rules/a.md", ""}}, ".roorules"), IsEmpty());
  EXPECT_THAT(agents_for({{".roorules-ask", ""}, {".roo/rules-code/a.md", ""}}, ".roorules-ask"), ElementsAre("roo"));
  EXPECT_EQ(resolved({{".roo/rules-code/a.md", ""}}).files.at(0).mode, "code");
}

TEST(Resolve, ASymlinkIsAnAliasAndCountsOnce) {
  const auto resolution =
      resolved({{"a/AGENTS.md", "x"}, {"a/CLAUDE.md", "->./AGENTS.md"}, {"b/GEMINI.md", "->../a/CLAUDE.md"}});
  ASSERT_EQ(resolution.files.size(), 1);
  const auto& file = resolution.files[0];
  EXPECT_THAT(file.aliases, ElementsAre("a/CLAUDE.md", "b/GEMINI.md"));
  EXPECT_THAT(file.scope.globs, ElementsAre("a/**", "b/**"));
  EXPECT_THAT(file.agents, Contains("gemini"));
  EXPECT_THAT(file.seats,
              ElementsAre(ChainSeat{"agents.md", "a"}, ChainSeat{"claude.md", "a"}, ChainSeat{"gemini.md", "b"}));
  EXPECT_EQ(resolution.entries.size(), 3);
}

TEST(Resolve, LooksIntoLinkedFolders) {
  const Files files{{".claude", "->ai"}, {"ai/rules/go", "->../../shared"}, {"shared/a.md", "---\npaths: '*.go'\n---"}};
  EXPECT_THAT(summary_of(files), ElementsAre("shared/a.md glob **/*.go"));
  EXPECT_THAT(resolved(files).files.at(0).aliases, ElementsAre(".claude/rules/go/a.md"));
}

TEST(Resolve, ReportsWhatItCannotRead) {
  const Files files{{"AGENTS.md", "->gone.md"}, {"CLAUDE.md", "->../x.md"},   {"GEMINI.md", "->GEMINI.md"},
                    {".cursorrules", "->/x"},   {".claude/rules/up", "->.."}, {"memory.md", "\xFF\xFE"}};
  EXPECT_THAT(summary_of(files),
              ElementsAre("warning broken_symlink .claude/rules/up", "error broken_symlink .cursorrules",
                          "error broken_symlink AGENTS.md", "error broken_symlink CLAUDE.md",
                          "error broken_symlink GEMINI.md", "error not_utf8 memory.md"));
  EXPECT_EQ(resolved(files).entries.back().path, "memory.md");
}

TEST(Resolve, AnImportTakesItsImportersScope) {
  const Files files{{"a/CLAUDE.md", "See @../docs/x.md."},
                    {"docs/x.md", "**@y.md**"},
                    {"docs/y.md", "@x.md"},
                    {".kiro/steering/k.md", "---\ninclusion: manual\n---\n#[[file:z.md]]"},
                    {"z.md", "#[[file:w.txt]]"},
                    {"w.txt", ""}};
  EXPECT_THAT(summary_of(files), ElementsAre(".kiro/steering/k.md manual **", "a/CLAUDE.md directory a/**",
                                             "docs/x.md directory a/**", "docs/y.md directory a/**", "w.txt manual **",
                                             "z.md manual **", "note import_cycle docs/y.md"));
  EXPECT_THAT(resolved(files).files.at(3).seats, ElementsAre(ChainSeat{"claude.md", "a"}));
  EXPECT_THAT(agents_for(files, "docs/y.md"), ElementsAre("claude"));
}

TEST(Resolve, OnlyADocumentIsAnImport) {
  EXPECT_THAT(
      summary_of({{"CLAUDE.md", "Ask @lead; use @types/node, @package.json, `@a.md`, me@a.md.\n```\n@a.md\n```"},
                  {"package.json", "[\"Use tabs\"]"},
                  {"a.md", ""}}),
      ElementsAre("CLAUDE.md always **"));
  EXPECT_THAT(summary_of({{"CLAUDE.md", "@docs/gone.md\n@~/mine.md\n@../up.md"}}),
              ElementsAre("CLAUDE.md always **", "warning broken_import CLAUDE.md", "note outside_import CLAUDE.md",
                          "note outside_import CLAUDE.md"));
}

TEST(Resolve, ImportsEndAfterFiveInARow) {
  Files files{{"CLAUDE.md", "@1.md"}};
  for (int i = 1; i < 8; ++i) files[std::to_string(i) + ".md"] = "@" + std::to_string(i + 1) + ".md";
  EXPECT_EQ(resolved(files).files.size(), 6);
  EXPECT_THAT(summary_of(files), Contains("warning import_too_deep 5.md"));
}

TEST(Resolve, FixturesAreLeftOutUnlessIncluded) {
  Files files{{".cursor/rules/vendor/a.mdc", "---\nalwaysApply: false\n---"},
              {"node_modules/x/AGENTS.md", ""},
              {"test/fixtures/CLAUDE.md", ""}};
  EXPECT_THAT(summary_of(files),
              ElementsAre(".cursor/rules/vendor/a.mdc manual **", "note excluded_by_default node_modules/x/AGENTS.md"));
  EXPECT_THAT(resolved(files).diagnostics.at(0).message, HasSubstr("test/fixtures/CLAUDE.md"));
  files[".rcg/config.yaml"] = "include: [test/fixtures]\nexclude: [.cursor, node_modules]";
  EXPECT_THAT(summary_of(files), ElementsAre("test/fixtures/CLAUDE.md directory test/fixtures/**"));
  files[".rcg/config.yaml"] = "default_excludes: false";
  EXPECT_EQ(resolved(files).files.size(), 3);
}

TEST(Resolve, IncludeAddsDocumentsAndLists) {
  EXPECT_THAT(summary_of({{".rcg/config.yml", "include: [team, STYLE, typo.md]\nexclude: team/old.md"},
                          {"STYLE", ""},
                          {"team/a.md", "---\nglobs: a/*\n---"},
                          {"team/b.yaml", "- Use tabs"},
                          {"team/c.json", "{\"a\": 1}"},
                          {"team/logo.png", "\xFF"},
                          {"team/old.md", ""}}),
              ElementsAre("STYLE always **", "team/a.md glob a/*", "team/b.yaml always **",
                          "warning unmatched_glob .rcg/config.yml", "warning not_a_rule_list team/c.json"));
}

TEST(Resolve, RuleListsAreFoundByNameOrFolder) {
  EXPECT_THAT(summary_of({{".agent/rules/a.json", "[\"Use tabs\"]"},
                          {"api/rules/team.rules.yml", "- Use tabs"},
                          {"ops/rules.yaml", "groups:\n- rules:\n  - expr: up"},
                          {"rules.yaml", "- Use tabs"}}),
              ElementsAre(".agent/rules/a.json always **", "api/rules/team.rules.yml directory api/**",
                          "rules.yaml always **", "note not_a_rule_list ops/rules.yaml"));
  EXPECT_THAT(summary_of({{".cursor/rules/a.yaml", "- Use tabs"}}), ElementsAre(".cursor/rules/a.yaml always **"));
}

TEST(Settings, OnlyAMistakeInRcgsOwnFolderStopsTheRun) {
  MapFiles file_set({{".rcg/glossary.yaml", "db: [store]"}, {"rules/glossary.json", "{"}});
  FileLookup source(file_set);
  const auto settings = read_settings(source);
  EXPECT_EQ(settings.glossary.terms.at(0).label, "db");
  EXPECT_EQ(settings.diagnostics.at(0).code, "invalid_glossary");
  EXPECT_THROW(resolved({{".rcg/glossary.yaml", "{"}}), Error);
  EXPECT_THROW(resolved({{".rcg/config.yaml", "->../../x"}}), Error);
  EXPECT_THROW(resolved({{".rcg/config.yaml", ""}, {".rcg/config.yml", ""}}), Error);
}

}  // namespace
}  // namespace rcg::formats
