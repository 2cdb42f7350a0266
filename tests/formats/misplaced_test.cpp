#include <gmock/gmock.h>

#include "formats/resolved.hpp"

namespace rcg::formats {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* kSkill = "---\nname: a\ndescription: Ships\n---\n";

TEST(Misplaced, ANearMissIsReported) {
  for (const std::string path :
       {"copilot-instructions.md", ".github/copilot_instructions.md", ".github/go.instructions.md", ".cursor/a.mdc",
        ".cursorrules.md", "web/.claude/skills/ship.md", ".claude/skill/ship/SKILL.md", ".agents/skills/a/SKILLS.md",
        "Claude.txt", ".windsurf/rules.md", ".codex/AGENTS.md", ".codex/rules/a.md", ".gemini/policies/a.toml"})
    EXPECT_THAT(summary_of({{path, "Use tabs."}}), Contains("warning unread_place " + path));
  EXPECT_THAT(summary_of({{".claude/skills/team/a/SKILL.md", kSkill}}),
              Contains("warning unread_folder .claude/skills/team/a/SKILL.md"));
  EXPECT_THAT(summary_of({{".claude/skills/a/skill.md", kSkill}}),
              Contains("note unread_name .claude/skills/a/skill.md"));
}

TEST(Misplaced, NotIfItReachesAnAgentOrIsNoRuleFile) {
  for (const Files& files :
       {Files{{"CLAUDE.md", "@.claude/rules.md"}, {".claude/rules.md", "a"}},
        Files{{"CLAUDE.md", "Follow .claude/skills/ship.md."}, {".claude/skills/ship.md", "a"}},
        Files{{"AGENTS.md", "->.codex/AGENTS.md"}, {".codex/AGENTS.md", "a"}},
        Files{{".claude/skills/README.md", "a"}, {".docs/skills/a.md", "a"}, {"docs/claude.txt", "a"}},
        Files{{"content/page.mdc", "---\ntitle: A\n---\n"}, {"fixtures/.cursor/a.mdc", "a"}}})
    EXPECT_THAT(resolved(files).diagnostics, IsEmpty()) << files.begin()->first;
}

TEST(Misplaced, ALooseCursorRuleIsReadOnlyInANamedFolder) {
  const Files files{{"rules/a.mdc", "---\nglobs: a/*\n---\n"}};
  EXPECT_THAT(summary_of(files), ElementsAre("note unread_place rules/a.mdc"));
  EXPECT_THAT(summary_of(files, config::Config{.is_pack = true}), ElementsAre("rules/a.mdc glob a/*"));
}

TEST(Misplaced, ANameThatImportsNothingIsReported) {
  for (const auto* text : {"`@AGENTS.md`", "# Claude\r\n\r\n[AGENTS.md](./AGENTS.md)\r\n", "- AGENTS.md"})
    EXPECT_THAT(summary_of({{"AGENTS.md", "a"}, {"CLAUDE.md", text}}), Contains("warning broken_import CLAUDE.md"))
        << text;
  EXPECT_THAT(resolved({{"AGENTS.md", "a"}, {".github/copilot-instructions.md", "`AGENTS.md`"}}).diagnostics,
              IsEmpty());
}

int faulty_line(const std::string& text) {
  const auto diagnostics = resolved({{".claude/skills/a/SKILL.md", text}}).diagnostics;
  const auto found = std::ranges::find(diagnostics, "invalid_front_matter", &Diagnostic::code);
  return found == diagnostics.end() ? 0 : found->place.line;
}

TEST(Misplaced, FrontMatterThatAgentsCannotReadIsReported) {
  EXPECT_EQ(faulty_line("---\ndescription: Ships.\nUse it often.\n---\n"), 3);
  EXPECT_GT(faulty_line("---\ndescription: Ships.\nUse it often.\nname: a\n---\n"), 0);
  EXPECT_GT(faulty_line("---\ndescription: \"Ships\" often\nname: a\n---\n"), 0);
  EXPECT_EQ(faulty_line("\n---\ndescription: Ships\n---\n"), 2);
  for (const auto* keys : {"description: Use when: shipping", "description: >\n  a: b\n  c", "description: a\n  b",
                           "argument-hint: [a] [b]", "tools:\n- Read\n# more\nx: [a,\n  b]"})
    EXPECT_EQ(faulty_line(std::string("\xEF\xBB\xBF---\r\n") + keys + "\r\n---\r\n"), 0) << keys;
  EXPECT_THAT(summary_of({{".claude/agents/a.md", "---\ndescription: Reviews\n---\n"}}),
              Contains("note missing_trigger .claude/agents/a.md"));
}

}  // namespace
}  // namespace rcg::formats
