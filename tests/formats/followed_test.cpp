#include <gmock/gmock.h>

#include "formats/resolved.hpp"

namespace rcg::formats {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

bool is_followed(const std::string& rule, const std::string& path) {
  return resolved({{"CLAUDE.md", rule}, {path, "Use tabs."}}).files.size() == 2;
}

TEST(Followed, ADocumentThatIsToBeReadOrObeyed) {
  for (const auto* rule : {"Read `docs/go.md` before you start.", "Always follow [the guide](docs/go.md#naming).",
                           "**docs/go.md** is binding.", "See docs/go.md for our conventions.",
                           "Open docs/go.md and follow it.", "Never commit without reading docs/go.md.",
                           "## Required reading\n\n1. `docs/go.md`", "Follow these:\n\n- [Go](./docs/go.md)",
                           "必须遵循docs/go.md中的内容", "| Topic | Read first |\n|---|---|\n| Go | `docs/go.md` |",
                           "Follow [it](mdc:docs/go.md).", "\xEF\xBB\xBFREAD `docs/go.md`\r\nFIRST.\r\n"})
    EXPECT_TRUE(is_followed(rule, "docs/go.md")) << rule;
}

TEST(Followed, NotOneThatIsOnlyNamedOrWritten) {
  for (const auto* rule :
       {"See docs/go.md for details.", "Update `docs/go.md` with new conventions.", "Do not read docs/go.md.",
        "Read the diff, then update docs/go.md.", "Follow the steps. The port is in docs/go.md.",
        "```\nread docs/go.md\n```", "Follow https://example.com/docs/go.md.", "<!-- Follow docs/go.md -->"})
    EXPECT_FALSE(is_followed(rule, "docs/go.md")) << rule;
}

TEST(Followed, ThePathTellsARecordFromAGuide) {
  EXPECT_FALSE(is_followed("Follow CHANGELOG.md.", "CHANGELOG.md"));
  EXPECT_FALSE(is_followed("Follow .github/pull_request_template.md.", ".github/pull_request_template.md"));
  EXPECT_FALSE(is_followed("Follow vendor/x/STYLE.md.", "vendor/x/STYLE.md"));
  EXPECT_FALSE(is_followed("Read README.md first.", "README.md"));
  EXPECT_TRUE(is_followed("Follow README.md.", "README.md"));
  EXPECT_TRUE(is_followed("See STYLE.md.", "STYLE.md"));
  EXPECT_TRUE(is_followed("See .claude/context/go.md.", ".claude/context/go.md"));
  EXPECT_TRUE(is_followed("Read everything in `docs/rules/`.", "docs/rules/go.md"));
  EXPECT_FALSE(is_followed("Read everything in `docs/`.", "docs/go.md"));
}

TEST(Followed, IsOnDemandForThePointersAgentsAndFiles) {
  const Files files{{"web/GEMINI.md", "Follow ../docs/ui.md."},
                    {"CLAUDE.md", "Follow api/docs/go.md."},
                    {"docs/ui.md", "Follow docs/a.md."},
                    {"docs/a.md", "Follow docs/b.md."},
                    {"docs/b.md", ""},
                    {"api/docs/go.md", ""}};
  EXPECT_THAT(summary_of(files),
              ElementsAre("CLAUDE.md always **", "api/docs/go.md model api/**", "docs/a.md model web/**",
                          "docs/ui.md model web/**", "web/GEMINI.md directory web/**"));
  EXPECT_THAT(agents_for(files, "docs/ui.md"), ElementsAre("antigravity", "gemini"));
}

TEST(Followed, ARuleFileKeepsItsScopeAndGainsAnAgent) {
  const Files files{{"CLAUDE.md", "Follow web/AGENTS.md."}, {"web/AGENTS.md", "Use tabs."}};
  EXPECT_THAT(summary_of(files), ElementsAre("CLAUDE.md always **", "web/AGENTS.md directory web/**"));
  EXPECT_THAT(agents_for(files, "web/AGENTS.md"), Contains("claude"));
  EXPECT_FALSE(resolved(files).files.at(1).followed);
}

TEST(Followed, TheFilesThatASkillNamesBelongToItsTask) {
  const std::string skill = ".claude/skills/ship/";
  const Files files{
      {skill + "SKILL.md", "---\ndescription: Ships\n---\nSee [more](more.md), `references/`, `assets/a.md`."},
      {skill + "more.md", ""},
      {skill + "references/tags.md", ""},
      {skill + "assets/a.md", ""},
      {skill + "unnamed.md", ""}};
  EXPECT_THAT(summary_of(files), ElementsAre(skill + "SKILL.md model **", skill + "more.md model **",
                                             skill + "references/tags.md model **"));
  for (const RuleFile& file : resolved(files).files) {
    EXPECT_TRUE(file.task);
    EXPECT_EQ(file.mode, skill + "SKILL.md");
  }
}

TEST(Followed, OneThatIsExcludedOrUnreadableFailsNothing) {
  Files files{{"CLAUDE.md", "Follow STYLE.md."}, {"STYLE.md", "\xFF"}};
  EXPECT_THAT(summary_of(files), ElementsAre("CLAUDE.md always **", "warning not_utf8 STYLE.md"));
  files[".rcg/config.yaml"] = "exclude: STYLE.md";
  EXPECT_THAT(resolved(files).diagnostics, IsEmpty());
}

TEST(Followed, AnImportThatNoAgentFollowsBringsNothing) {
  EXPECT_THAT(summary_of({{".clinerules", "Log changes in @a.md too.\n\n@b.md"}, {"a.md", ""}, {"b.md", ""}}),
              ElementsAre(".clinerules always **", "note import_not_followed .clinerules"));
}

}  // namespace
}  // namespace rcg::formats
