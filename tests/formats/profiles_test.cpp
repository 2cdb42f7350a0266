#include <gmock/gmock.h>

#include "formats/map_files.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kAlwaysOn = "---\ntrigger: always_on\n---\n";

Resolution seen_by(const std::string& agent, const Files& files) {
  MapFiles file_set(files);
  FileLookup source(file_set);
  return resolve(source, {.agent = agent},
                 [](std::string_view format, const FileEntry& entry) { return parse(format, entry.blob).header; });
}

std::string loaded_by(const std::string& agent, const Files& files) {
  std::vector<std::string> paths;
  for (const RuleFile& file : seen_by(agent, files).files) paths.push_back(file.path);
  return join(paths, " ");
}

// Each as "CODE PATH:LINE", less the size that every agent is given.
std::vector<std::string> remarks_for(const std::string& agent, const Files& files) {
  std::vector<std::string> lines;
  for (const Diagnostic& each : seen_by(agent, files).diagnostics) {
    if (agent.empty() || each.code != "always_loaded")
      lines.push_back(each.code + ' ' + each.place.file + ':' + std::to_string(each.place.line));
  }
  return lines;
}

// `count` lines of 100 bytes.
std::string filler(int count, const std::string& letter = "x") {
  std::string line;
  while (line.size() + letter.size() < 100) line += letter;
  line.resize(99, ' ');
  std::string text;
  for (int i = 0; i < count; ++i) text += line + '\n';
  return text;
}

TEST(Profiles, EachAgentLoadsItsOwnFiles) {
  Files files;
  for (const auto path : split_words(
           "AGENTS.md CLAUDE.md GEMINI.md a/AGENTS.md a/CLAUDE.md a/GEMINI.md .agents/rules/r.md .claude/rules/r.md "
           ".clinerules/r.md .cursor/rules/r.mdc .cursorrules .github/copilot-instructions.md .kiro/steering/r.md "
           ".roo/rules/r.md .windsurf/rules/r.md .windsurfrules .amazonq/rules/r.md .junie/rules/r.md"))
    files.emplace(path, kAlwaysOn);
  const std::map<std::string, std::string> expected{
      {"agents-md", "AGENTS.md a/AGENTS.md"},
      {"amazon-q", ".amazonq/rules/r.md"},
      {"junie", ".junie/rules/r.md AGENTS.md"},
      {"opencode", "AGENTS.md a/AGENTS.md"},
      {"zed", ".cursorrules"},
      {"antigravity", ".agents/rules/r.md AGENTS.md GEMINI.md a/AGENTS.md a/GEMINI.md"},
      {"claude", ".claude/rules/r.md CLAUDE.md a/CLAUDE.md"},
      {"cline", ".clinerules/r.md .cursorrules .windsurfrules AGENTS.md"},
      {"codex", "AGENTS.md a/AGENTS.md"},
      {"copilot",
       ".claude/rules/r.md .github/copilot-instructions.md AGENTS.md CLAUDE.md GEMINI.md a/AGENTS.md a/CLAUDE.md "
       "a/GEMINI.md"},
      {"cursor", ".cursor/rules/r.mdc .cursorrules AGENTS.md CLAUDE.md a/AGENTS.md a/CLAUDE.md"},
      {"gemini", "GEMINI.md a/GEMINI.md"},
      {"kiro", ".kiro/steering/r.md AGENTS.md a/AGENTS.md"},
      {"roo", ".roo/rules/r.md AGENTS.md"},
      {"windsurf", ".windsurf/rules/r.md .windsurfrules AGENTS.md CLAUDE.md a/AGENTS.md a/CLAUDE.md"},
  };
  for (const std::string& agent : agent_names()) EXPECT_EQ(loaded_by(agent, files), expected.at(agent)) << agent;
}

TEST(Profiles, AnAgentIsKnownByItsUsualNames) {
  EXPECT_EQ(agent_named("Claude Code"), "claude");
  EXPECT_EQ(agent_named("AGENTS.md"), "agents-md");
  EXPECT_THROW(agent_named("clod"), Error);
}

TEST(Profiles, ABorrowedFileCountsOnlyWhereTheBorrowerIsInUse) {
  EXPECT_THAT(seen_by("", {{"CLAUDE.md", ""}}).files.at(0).agents, Not(Contains("windsurf")));
  EXPECT_THAT(seen_by("", {{"CLAUDE.md", ""}, {".windsurfrules", ""}}).files.at(1).agents, Contains("windsurf"));
}

TEST(Profiles, OneFileShadowsAnother) {
  const Files overridden{{"AGENTS.md", "a"}, {"AGENTS.override.md", ""}};
  EXPECT_EQ(loaded_by("codex", overridden), "AGENTS.override.md");
  EXPECT_THAT(remarks_for("", overridden), ElementsAre("shadowed AGENTS.md:0"));
  EXPECT_EQ(loaded_by("claude", {{"AGENTS.md", ""}, {"a/AGENTS.md", ""}, {"a/CLAUDE.md", ""}}),
            "AGENTS.md a/CLAUDE.md");
  EXPECT_EQ(loaded_by("junie", {{".junie/AGENTS.md", ""}, {".junie/guidelines.md", ""}, {"AGENTS.md", ""}}),
            ".junie/AGENTS.md");
  EXPECT_EQ(loaded_by("roo", {{".roorules", ""}, {".roo/rules/a.md", ""}, {".clinerules", ""}}), ".roo/rules/a.md");
  EXPECT_THAT(remarks_for("", {{"AGENTS.md", ""}, {"CLAUDE.md", ""}}), IsEmpty());
}

TEST(Profiles, AProjectsSettingsChangeThem) {
  const Files gemini{{".gemini/settings.json", R"({"context": {"fileName": ["AGENTS.md", "CONTEXT.md"]}})"},
                     {"AGENTS.md", ""},
                     {"CONTEXT.md", ""},
                     {"GEMINI.md", ""}};
  EXPECT_THAT(loaded_by("gemini", gemini), testing::EndsWith("AGENTS.md CONTEXT.md GEMINI.md"));
  EXPECT_EQ(loaded_by("codex", gemini), "AGENTS.md");
  const Files codex{{".codex/config.toml", "project_doc_fallback_filenames = [\n  'CLAUDE.md', # ours\n]\n"},
                    {"AGENTS.md", ""},
                    {"CLAUDE.md", ""},
                    {"a/CLAUDE.md", ""}};
  EXPECT_EQ(loaded_by("codex", codex), "AGENTS.md a/CLAUDE.md");
  EXPECT_THAT(remarks_for("claude", {{".claude/settings.json", R"({"claudeMdExcludes": ["**/a/CLAUDE.md"]})"},
                                     {"a/CLAUDE.md", ""}}),
              ElementsAre("excluded_by_agent a/CLAUDE.md:0"));
  EXPECT_EQ(loaded_by("codex", {{".codex/config.toml", "= not TOML"}, {"AGENTS.md", ""}}), "AGENTS.md");
}

TEST(Profiles, ABareGlobReachesSubfoldersForSomeAgents) {
  const auto globs = [](const std::string& agent, const std::string& path, const std::string& key) {
    return seen_by(agent, {{path, "---\n" + key + ": *.ts\n---\n"}}).files.at(0).scope.globs;
  };
  EXPECT_THAT(globs("cursor", ".cursor/rules/a.mdc", "globs"), ElementsAre("*.ts"));
  EXPECT_THAT(globs("claude", ".claude/rules/a.md", "paths"), ElementsAre("**/*.ts"));
}

TEST(Profiles, EachHasItsOwnImports) {
  const Files chain{{"CLAUDE.md", "@1.md"}, {"1.md", "@2.md"}, {"2.md", "@3.md"},
                    {"3.md", "@4.md"},      {"4.md", "@5.md"}, {"5.md", ""}};
  EXPECT_EQ(loaded_by("claude", chain), "1.md 2.md 3.md 4.md CLAUDE.md");
  EXPECT_THAT(remarks_for("codex", {{"AGENTS.md", "@a.md"}, {"a.md", ""}}),
              ElementsAre("import_not_followed AGENTS.md:1"));
  EXPECT_THAT(remarks_for("", {{"GEMINI.md", "See @a.md."}, {"a.md", ""}}), ElementsAre("broken_import GEMINI.md:1"));
  EXPECT_THAT(remarks_for("", {{".claude/CLAUDE.md", "@docs/a.md"}, {"docs/a.md", ""}}),
              ElementsAre("broken_import .claude/CLAUDE.md:1"));
  EXPECT_EQ(loaded_by("kiro", {{".kiro/steering/s.md", "#[[file:a.md]] @b.md"}, {"a.md", ""}, {"b.md", ""}}),
            ".kiro/steering/s.md a.md");
  EXPECT_EQ(loaded_by("antigravity", {{"AGENTS.md", "@[A](a.md) @b.md"}, {"a.md", ""}, {"b.md", ""}}),
            "AGENTS.md a.md");
}

TEST(Profiles, CodexSpendsItsCapFromTheRootDown) {
  Files files{{"AGENTS.md", filler(300)}, {"a/AGENTS.md", filler(50)}, {"b/AGENTS.md", filler(20)}};
  EXPECT_THAT(remarks_for("", files), ElementsAre("truncated a/AGENTS.md:28"));
  EXPECT_FALSE(is_cut_off(seen_by("codex", files).files.at(1), "codex", 27));
  EXPECT_TRUE(is_cut_off(seen_by("codex", files).files.at(1), "codex", 28));
  files[".codex/config.toml"] = "project_doc_max_bytes = 65_536\n";
  EXPECT_THAT(remarks_for("", files), IsEmpty());
}

TEST(Profiles, WindsurfCountsCharactersAndAntigravityBytes) {
  EXPECT_THAT(remarks_for("", {{".windsurf/rules/a.md", kAlwaysOn + filler(200, "語")}}), IsEmpty());
  EXPECT_THAT(remarks_for("", {{".windsurf/rules/a.md", kAlwaysOn + filler(121)}}),
              ElementsAre("truncated .windsurf/rules/a.md:123"));
  EXPECT_THAT(remarks_for("", {{".agents/rules/a.md", kAlwaysOn + filler(241, "語")}}),
              ElementsAre("truncated .agents/rules/a.md:243"));
}

TEST(Profiles, OnlyALargeStandingPromptIsReportedUnasked) {
  EXPECT_THAT(remarks_for("", {{"CLAUDE.md", filler(399)}, {"a/CLAUDE.md", filler(400)}}), IsEmpty());
  EXPECT_THAT(remarks_for("", {{"CLAUDE.md", filler(400)}}), ElementsAre("always_loaded :0"));
}

TEST(Profiles, AFileThatNoAgentLoadsIsReported) {
  EXPECT_THAT(
      remarks_for("",
                  {{".agents/rules/a.md", "a"}, {".agents/rules/sub/b.md", kAlwaysOn}, {".cursor/rules/c.md", "c"}}),
      ElementsAre("missing_trigger .agents/rules/a.md:0", "unread_folder .agents/rules/sub/b.md:0",
                  "unread_extension .cursor/rules/c.md:0"));
  EXPECT_THAT(remarks_for("", {{"claude.md", "a"}}), ElementsAre("unread_name claude.md:0"));
  EXPECT_THAT(remarks_for("", {{"claude.md", "a"}, {"CLAUDE.md", "->claude.md"}}), IsEmpty());
}

TEST(Profiles, ARuleThatIsManualByOversightIsReported) {
  EXPECT_THAT(remarks_for("", {{".cursor/rules/chosen.mdc", "---\nglobs:\nalwaysApply: false\n---\na"},
                               {".cursor/rules/plain.mdc", "a"},
                               {".github/instructions/a.instructions.md", "a"}}),
              ElementsAre("missing_trigger .cursor/rules/plain.mdc:0",
                          "missing_trigger .github/instructions/a.instructions.md:0"));
}

}  // namespace
}  // namespace rcg::formats
