#include "formats/profile.hpp"
#include "rcg/support/text.hpp"

// What each vendor documents, at default settings. docs/reference/agents.md names the sources.
namespace rcg::formats {
namespace {

using ImportBase = ImportDialect::Base;

constexpr std::string_view antigravity_files =
    "AGENTS.md GEMINI.md .agents/AGENTS.md .agents/GEMINI.md .agents/rules/ .agent/rules/";
constexpr std::string_view claude_files = "CLAUDE.md .claude/CLAUDE.md CLAUDE.local.md";
constexpr std::string_view no_order = "Its vendor states no order among a project's files.";

Profile standard_profile() {
  return {.agent = {"agents-md", "the AGENTS.md standard", "The AGENTS.md nearest to the edited file wins."},
          .aliases = "agents standard",
          .is_product = false,
          .reads = {{.where = "AGENTS.md", .chain = "agents.md"}}};
}

Profile amazon_q_profile() {
  return {.agent = {"amazon-q", "Amazon Q", no_order},
          .aliases = "amazon-q-developer amazon-q-cli",
          .signs = ".amazonq/rules/",
          .reads = {{.where = ".amazonq/rules/"}}};
}

Profile antigravity_profile() {
  return {
      .agent = {"antigravity", "Antigravity", "A deeper folder wins, whatever the file. Within one there is no order."},
      .aliases = "google-antigravity",
      .signs = ".agent/rules/ .agents/rules/ .agents/AGENTS.md .agents/GEMINI.md",
      .reads =
          {
              {.where = ".agent/rules/",
               .chain = "antigravity",
               .imports = true,
               .doubt = "that Antigravity still loads .agent/rules beside .agents/rules",
               .doubt_beside = ".agents/rules/"},
              {.where = antigravity_files, .chain = "antigravity", .imports = true},
              {.where = ".agents/skills/ .agent/skills/ .agents/workflows/ .agent/workflows/"},
          },
      .imports = {.spelling = Import::Spelling::at_link},
      .without_trigger = WithoutTrigger::dropped,
      .flat_folders = ".agents/rules/ .agent/rules/",
      .folder_index = ".agents/rules.json",
      .cap = {.limit = 24'000, .where = antigravity_files, .advice = "Split the file"}};
}

Profile claude_profile() {
  return {.agent = {"claude", "Claude Code", "Files add up, and of two rules that disagree it may follow either."},
          .aliases = "claude-code",
          .signs = "CLAUDE.md .claude/CLAUDE.md CLAUDE.local.md .claude/rules/",
          .reads =
              {
                  {.where = "CLAUDE.md .claude/CLAUDE.md CLAUDE.local.md .claude/rules/", .imports = true},
                  {.where = ".claude/skills/ .claude/agents/ .claude/commands/"},
                  {.where = ".claude/settings.json .claude/settings.local.json", .in_prompt = false},
                  {.where = "AGENTS.md .claude/AGENTS.md",
                   .unless_beside = claude_files,
                   .unless_at_root = claude_files,
                   .imports = true},
              },
          .imports = {.hops = 4},
          .flat_skills = ".claude/skills/",
          .drops_comments = true};
}

Profile cline_profile() {
  return {.agent = {"cline", "Cline", no_order},
          .signs = ".clinerules .clinerules/ .cline/rules/",
          .reads =
              {
                  {.where = ".clinerules .clinerules/ .cline/rules/ AGENTS.md .cursorrules .windsurfrules",
                   .reach = Reach::root},
                  {.where = ".clinerules .clinerules/ .cline/rules/", .proviso = "when that folder is the workspace"},
                  {.where = ".cline/skills/ .clinerules/skills/ .clinerules/workflows/"},
              },
          .globs = {.bare_names_at_top = true}};
}

Profile codex_profile() {
  return {
      .agent = {"codex", "Codex", "The deeper file wins."},
      .aliases = "openai-codex codex-cli",
      .signs = "AGENTS.md AGENTS.override.md",
      .reads =
          {
              {.where = "AGENTS.override.md", .chain = "agents.md"},
              {.where = "AGENTS.md", .reach = Reach::root, .unless_beside = "AGENTS.override.md", .chain = "agents.md"},
              {.where = "AGENTS.md",
               .unless_beside = "AGENTS.override.md",
               .chain = "agents.md",
               .proviso = "when started in that folder; otherwise the model is told to look for it"},
              {.where = ".agents/skills/ .codex/skills/"},
              {.where = ".codex/rules/*.rules", .in_prompt = false},
          },
      .named_in_settings = {.unless_beside = "AGENTS.override.md AGENTS.md", .chain = "agents.md"},
      .cap = {.limit = 32'768,
              .whole_chain = true,
              .where = "AGENTS.md AGENTS.override.md",
              .advice = "Shorten the files, or raise `project_doc_max_bytes` in .codex/config.toml"}};
}

Profile copilot_profile() {
  return {.agent = {"copilot", "Copilot",
                    "The nearest AGENTS.md wins. Only on github.com do path-specific instructions outrank "
                    "repository-wide ones, and those AGENTS.md, so rcg does not count on that."},
          .aliases = "github-copilot",
          .signs = ".github/copilot-instructions.md .github/instructions/",
          .reads =
              {
                  {.where = ".github/copilot-instructions.md", .imports = true},
                  {.where = ".github/instructions/"},
                  {.where = ".github/skills/ .agents/skills/ .claude/skills/ .github/agents/ .github/chatmodes/ "
                            ".github/prompts/"},
                  {.where = "AGENTS.md", .chain = "agents.md", .imports = true},
                  {.where = "CLAUDE.md", .reach = Reach::root, .imports = true},
                  {.where = "GEMINI.md", .reach = Reach::root, .proviso = "in the cloud agent and the CLI"},
                  {.where = "CLAUDE.md GEMINI.md", .proviso = "in the CLI", .borrowed = true},
                  {.where = ".claude/CLAUDE.md CLAUDE.local.md .claude/rules/",
                   .reach = Reach::root,
                   .proviso = "in VS Code"},
              },
          .imports = {.proviso = "in the CLI"}};
}

Profile cursor_profile() {
  return {
      .agent = {"cursor", "Cursor", "A deeper AGENTS.md wins. Nothing orders its other files."},
      .signs = ".cursorrules .cursor/rules/",
      .reads =
          {
              {.where = ".cursor/rules/", .reach = Reach::root, .imports = true},
              {.where = ".cursor/rules/", .imports = true, .doubt = "that Cursor loads nested rule folders"},
              {.where = ".cursorrules",
               .reach = Reach::root,
               .doubt = "that Cursor still loads .cursorrules beside .cursor/rules",
               .doubt_beside = ".cursor/rules/"},
              {.where = ".cursorrules", .proviso = "when that folder is the workspace"},
              {.where = "AGENTS.md", .chain = "agents.md"},
              {.where = "CLAUDE.md"},
              {.where =
                   ".cursor/skills/ .agents/skills/ .claude/skills/ .codex/skills/ .cursor/agents/ .cursor/commands/"},
              {.where = ".cursor/cli.json", .in_prompt = false, .proviso = "in the CLI"},
          },
      .imports = {.base = ImportBase::either, .hops = 1},
      .globs = {.bare_names_at_top = true,
                .braces = "that Cursor expands braces in globs",
                .yaml_list = "that Cursor reads `globs` written as a list"}};
}

Profile gemini_profile() {
  return {.agent = {"gemini", "Gemini CLI", "The deeper file wins."},
          .aliases = "gemini-cli",
          .signs = "GEMINI.md .gemini/GEMINI.md",
          .reads =
              {
                  {.where = "GEMINI.md", .chain = "gemini.md", .imports = true},
                  {.where = ".gemini/GEMINI.md",
                   .chain = "gemini.md",
                   .imports = true,
                   .doubt = "that Gemini CLI loads .gemini/GEMINI.md outside the home folder"},
                  {.where = ".gemini/skills/ .agents/skills/ .gemini/agents/"},
                  {.where = ".gemini/settings.json", .in_prompt = false},
              },
          .named_in_settings = {.chain = "gemini.md", .imports = true},
          .imports = {.must_stand_alone = true}};
}

Profile junie_profile() {
  constexpr std::string_view own_file = ".junie/AGENTS.md";
  return {.agent = {"junie", "Junie", no_order},
          .aliases = "jetbrains-junie",
          .signs = ".junie/AGENTS.md .junie/guidelines.md .junie/guidelines/ .junie/playbook.md .junie/rules/",
          .reads = {
              {.where = ".junie/AGENTS.md .junie/skills/ .junie/agents/ .junie/commands/"},
              {.where = "AGENTS.md", .reach = Reach::root, .unless_beside = own_file, .borrowed = true},
              {.where = ".junie/playbook.md .junie/rules/", .unless_beside = own_file},
              {.where = ".junie/guidelines.md .junie/guidelines/",
               .unless_beside = own_file,
               .doubt = "that Junie still loads its guidelines beside AGENTS.md",
               .doubt_beside = "AGENTS.md"},
          }};
}

Profile kiro_profile() {
  return {.agent = {"kiro", "Kiro", no_order},
          .signs = ".kiro/steering/",
          .reads =
              {
                  {.where = ".kiro/steering/", .imports = true},
                  {.where = "AGENTS.md", .reach = Reach::root},
                  {.where = "AGENTS.md", .doubt = "that Kiro limits a nested AGENTS.md to its folder"},
                  {.where = ".kiro/skills/"},
              },
          .imports = {.spelling = Import::Spelling::file_reference, .base = ImportBase::governed_folder},
          .globs = {.any = "how Kiro matches globs"}};
}

Profile opencode_profile() {
  return {.agent = {"opencode", "OpenCode", no_order},
          .signs =
              ".opencode/opencode.json .opencode/opencode.jsonc opencode.json opencode.jsonc .opencode/skill/ "
              ".opencode/skills/ .opencode/agent/ .opencode/agents/ .opencode/command/ .opencode/commands/",
          .reads = {
              {.where = "AGENTS.md .claude/skills/ .agents/skills/", .borrowed = true},
              {.where = "CLAUDE.md", .unless_beside = "AGENTS.md", .unless_at_root = "AGENTS.md", .borrowed = true},
              {.where = ".opencode/skill/ .opencode/skills/ .opencode/agent/ .opencode/agents/ .opencode/command/ "
                        ".opencode/commands/"},
              {.where = ".opencode/opencode.json .opencode/opencode.jsonc opencode.json opencode.jsonc",
               .in_prompt = false},
          }};
}

Profile roo_profile() {
  return {.agent = {"roo", "Roo Code", no_order},
          .aliases = "roo-code zoo-code",
          .signs = ".roo/rules/ .roo/rules-*/ .roorules .roorules-*",
          .reads = {
              {.where = ".roo/rules/ .roo/rules-*/", .any_extension = true},
              {.where = ".roorules", .unless_beside = ".roo/rules/"},
              {.where = ".roorules-*", .unless_beside = ".roo/rules-*/"},
              {.where = ".clinerules", .reach = Reach::root, .unless_beside = ".roo/rules/ .roorules"},
              {.where = "AGENTS.md", .reach = Reach::root},
              {.where = "AGENT.md", .reach = Reach::root, .unless_beside = "AGENTS.md"},
              {.where = ".roo/skills/ .roo/commands/"},
          }};
}

Profile windsurf_profile() {
  return {.agent = {"windsurf", "Windsurf", no_order},
          .aliases = "devin devin-desktop",
          .signs = ".windsurf/rules/ .devin/rules/ .windsurfrules",
          .reads =
              {
                  {.where = ".windsurf/rules/",
                   .doubt = "that Windsurf still loads .windsurf/rules beside .devin/rules",
                   .doubt_beside = ".devin/rules/"},
                  {.where = ".devin/rules/ AGENTS.md"},
                  {.where = ".windsurfrules", .reach = Reach::root},
                  {.where = ".windsurfrules", .proviso = "when that folder is the workspace"},
                  {.where = "AGENTS.local.md", .proviso = "in Devin Local"},
                  {.where = "AGENT.md CLAUDE.md", .proviso = "in Devin Local", .borrowed = true},
                  {.where = ".windsurf/skills/ .devin/skills/ .agents/skills/ .windsurf/workflows/ .devin/workflows/"},
              },
          .globs = {.comma_list = "that Windsurf reads several globs separated by commas"},
          .cap = {.limit = 12'000,
                  .unit = SizeCap::Unit::characters,
                  .where = ".windsurf/rules/ .devin/rules/",
                  .advice = "It may drop the whole file; split it"}};
}

// It loads the first of these that the root has, and no other.
Profile zed_profile() {
  constexpr std::string_view order =
      "/.rules .cursorrules .windsurfrules .clinerules .github/copilot-instructions.md AGENT.md AGENTS.md CLAUDE.md "
      "GEMINI.md";
  Profile zed{.agent = {"zed", "Zed", "It loads one file."}, .signs = "/.rules"};
  for (const std::string_view name : split_words(order)) {
    const std::string_view earlier(order.data(), name.data());
    zed.reads.push_back({.where = name, .reach = Reach::root, .unless_beside = earlier, .borrowed = !earlier.empty()});
  }
  return zed;
}

}  // namespace

const std::vector<Profile>& all_profiles() {
  static const std::vector<Profile> profiles{
      standard_profile(), amazon_q_profile(), antigravity_profile(), claude_profile(),   cline_profile(),
      codex_profile(),    copilot_profile(),  cursor_profile(),      gemini_profile(),   junie_profile(),
      kiro_profile(),     opencode_profile(), roo_profile(),         windsurf_profile(), zed_profile(),
  };
  return profiles;
}

}  // namespace rcg::formats
