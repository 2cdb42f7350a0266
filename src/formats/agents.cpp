#include "formats/agents.hpp"

#include "rcg/formats/resolve.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

enum class Reach { any_folder, root };

struct Loads {
  std::string_view where;  // an entry of a format's `files` or `folders`
  std::string_view agents;
  Reach reach = Reach::any_folder;
  std::string_view unless_beside;   // not if one of these governs the same folder
  std::string_view unless_at_root;  // nor if one of these governs the root
};

constexpr std::string_view claude_files = "CLAUDE.md .claude/CLAUDE.md CLAUDE.local.md";

constexpr Loads loading_table[] = {
    {"AGENTS.md", "antigravity copilot cursor kiro windsurf"},
    {"AGENTS.md", "cline roo", Reach::root},
    {"AGENTS.md", "codex", Reach::any_folder, "AGENTS.override.md"},
    {"AGENTS.md", "claude", Reach::any_folder, claude_files, claude_files},
    {".claude/AGENTS.md", "claude", Reach::any_folder, claude_files, claude_files},
    {".agents/AGENTS.md", "antigravity"},
    {"AGENTS.override.md", "codex"},
    {"AGENTS.local.md", "windsurf"},
    {"AGENT.md", "roo", Reach::root, "AGENTS.md"},
    {"CLAUDE.md", "claude cursor"},
    {"CLAUDE.md", "copilot", Reach::root},
    {".claude/CLAUDE.md", "claude"},
    {"CLAUDE.local.md", "claude"},
    {".claude/rules/", "claude"},
    {"GEMINI.md", "antigravity gemini"},
    {".gemini/GEMINI.md", "gemini"},
    {".agents/GEMINI.md", "antigravity"},
    {".agents/rules/", "antigravity"},
    {".agent/rules/", "antigravity"},
    {".cursorrules", "cline cursor"},
    {".cursor/rules/", "cursor"},
    {".github/copilot-instructions.md", "copilot"},
    {".github/instructions/", "copilot"},
    {".windsurfrules", "cline windsurf"},
    {".windsurf/rules/", "windsurf"},
    {".devin/rules/", "windsurf"},
    {".clinerules", "cline"},
    {".clinerules", "roo", Reach::root, ".roo/rules/ .roorules"},
    {".clinerules/", "cline"},
    {".cline/rules/", "cline"},
    {".roo/rules/", "roo"},
    {".roo/rules-*/", "roo"},
    {".roorules", "roo", Reach::any_folder, ".roo/rules/"},
    {".roorules-*", "roo", Reach::any_folder, ".roo/rules-*/"},
    {".kiro/steering/", "kiro"},
};

}  // namespace

void AgentTable::add_present(const Location& location) {
  present_.emplace(location.where, location.folder, location.mode);
}

std::vector<std::string> AgentTable::agents_of(const Location& location) const {
  const auto any_present = [&](std::string_view names, const std::string& folder) {
    return std::ranges::any_of(split_words(names), [&](std::string_view where) {
      return present_.contains({where, folder, location.mode});
    });
  };
  std::set<std::string_view> agents;
  for (const auto& row : loading_table) {
    if (location.unread || row.where != location.where || (row.reach == Reach::root && !location.folder.empty()))
      continue;
    if (any_present(row.unless_beside, location.folder) || any_present(row.unless_at_root, "")) continue;
    for (const auto agent : split_words(row.agents)) agents.insert(agent);
  }
  return {agents.begin(), agents.end()};
}

std::vector<std::string> known_agents() {
  std::set<std::string_view> agents;
  for (const auto& row : loading_table) {
    for (const auto agent : split_words(row.agents)) agents.insert(agent);
  }
  return {agents.begin(), agents.end()};
}

}  // namespace rcg::formats
