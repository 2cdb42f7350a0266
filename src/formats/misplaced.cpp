#include "formats/misplaced.hpp"

#include <fmt/format.h>

#include <span>

#include "rcg/support/paths.hpp"
#include "rcg/support/wildcard.hpp"

namespace rcg::formats {
namespace {

struct NearMiss {
  std::string_view agent;  // "": several
  std::string_view paths;  // how they end, in lower case; a leading '/' allows only the root
  std::string_view advice;
};

constexpr NearMiss near_misses[] = {
    {"", "/agents.txt /agents.markdown /.agents.md /agents.md.txt /agents.md.md /agents.mdc",
     "agents look for `AGENTS.md`"},
    {"", ".codex/agents.md .cursor/agents.md .opencode/agents.md .gemini/agents.md .windsurf/agents.md",
     "here it governs only its own folder; move it one folder up"},
    {"", ".*/skills/*.md", "a skill needs a folder of its own, as in `skills/NAME/SKILL.md`"},
    {"", ".*/skills/*/skills.md .*/skills/*/skill.mdc .*/skills/*/skill.txt .*/skills/*/skill.markdown",
     "a skill's file must be named `SKILL.md`"},
    {"claude", "/claude.txt /claude.markdown /.claude.md /claude.md.txt /claude.md.md /claude.mdc /.clauderules",
     "Claude Code looks for `CLAUDE.md`"},
    {"claude", ".claude/rules.md .claude/instructions.md .claude/rule/*.md",
     "Claude Code reads `CLAUDE.md` and `.claude/rules/`"},
    {"claude", ".claude/skill/*/skill.md", "Claude Code looks for skills in `.claude/skills/`"},
    {"claude", ".claude/command/*.md", "Claude Code looks for commands in `.claude/commands/`"},
    {"claude", ".claude/agent/*.md .claude/subagents/*.md", "Claude Code looks for subagents in `.claude/agents/`"},
    {"claude", ".claude/setting.json .claude/settings.jsonc .claude/settings.y*ml .claude/permissions.json",
     "Claude Code reads `.claude/settings.json`"},
    {"cline", "/.clinerules.md /.clinerules.txt /.clinerule /.cline-rules /clinerules/*.md",
     "Cline reads `.clinerules`, as a file or a folder"},
    {"codex", ".codex/rules/*.md .codex/instructions.md",
     "Codex takes prose from `AGENTS.md`, and from `.codex/rules/` only `*.rules`"},
    {"copilot",
     "/copilot-instructions.md .github/copilot_instructions.md .github/copilot-instruction.md .github/instructions.md "
     ".github/copilot-instructions.txt .github/copilot/copilot-instructions.md .github/copilot/instructions.md "
     ".github/workflows/copilot-instructions.md .vscode/copilot-instructions.md /.copilot-instructions.md",
     "Copilot looks for `.github/copilot-instructions.md`"},
    {"copilot", ".github/*.instructions.md .github/instruction/*.md", "Copilot looks in `.github/instructions/`"},
    {"cursor",
     "/.cursorrules.md /.cursorrules.txt /.cursorrule /.cursor-rules /cursorrules .cursor/rules.md .cursor/*.mdc "
     ".cursor/rule/*.md* .cursorrules/*.md*",
     "Cursor reads `.cursor/rules/*.mdc` and the file `.cursorrules`"},
    {"gemini", "/gemini.txt /.gemini.md /gemini.md.txt", "Gemini CLI looks for `GEMINI.md`"},
    {"gemini", ".gemini/policies/*.toml",
     "Gemini CLI reads a project's policies only where `policyPaths` in .gemini/settings.json names them"},
    {"junie", ".junie/guideline.md .junie/rules.md", "Junie looks for `.junie/AGENTS.md` or `.junie/guidelines.md`"},
    {"kiro", ".kiro/steering.md .kiro/rules/*.md", "Kiro reads `.kiro/steering/`"},
    {"roo", "/.roorules.md .roo/rules.md", "Roo Code reads `.roo/rules/`"},
    {"windsurf", "/.windsurfrules.md /.windsurf-rules .windsurf/rules.md .windsurf/rule/*.md",
     "Windsurf reads `.windsurf/rules/*.md` and the file `.windsurfrules`"},
};

struct Ending {
  const NearMiss* miss = nullptr;
  bool is_at_root = false;
  std::vector<std::string_view> names;
};

const std::vector<Ending>& near_endings() {
  static const auto endings = [] {
    std::vector<Ending> all;
    for (const NearMiss& miss : near_misses) {
      for (const auto path : split_words(miss.paths))
        all.push_back({&miss, path.starts_with('/'), split(path.substr(path.starts_with('/') ? 1 : 0), '/')});
    }
    return all;
  }();
  return endings;
}

const NearMiss* near_miss_of(std::string_view path) {
  // Nearly every path of a large repository ends here: a near miss is at the top, or in a dot folder.
  if (!path.starts_with('.') && path.find('/') != path.rfind('/') && !has_text(path, "/.")) return nullptr;
  const std::string lower = ascii_lower(path);
  const auto names = split(lower, '/');
  if (names.back() == "readme.md" || names.back() == "index.md") return nullptr;
  for (const auto& [miss, is_at_root, ending] : near_endings()) {
    if (is_at_root ? names.size() != ending.size() : names.size() < ending.size()) continue;
    const auto last = std::span(names).last(ending.size());
    // No ending starts with a star.
    if (!last.front().starts_with(ending.front()[0]) || !std::ranges::equal(ending, last, fits_wildcards)) continue;
    // `.*` is an agent's folder.
    if (ending.front() != ".*" || may_hold_rules(in_folder(last.front(), "skills"))) return miss;
  }
  return nullptr;
}

// An AGENTS.md in an agent's own folder is found, but as the rules for that folder.
bool reaches_an_agent(const Gathering& corpus, const std::string& path) {
  const auto file = corpus.files.find(path);
  if (file == corpus.files.end()) return corpus.entries.contains(path);
  const std::string folder = folder_of(path);
  const auto is_for_its_folder = [&](const Load& load) { return load.seat.folder == folder; };
  const auto own = locate(path);
  return !own || own->where != "AGENTS.md" || !std::ranges::all_of(file->second.loads, is_for_its_folder);
}

}  // namespace

bool may_be_misplaced(std::string_view path) {
  const bool ends_as_mdc = path.ends_with('c') || path.ends_with('C');
  return (ends_as_mdc && extension_of(path) == ".mdc") || near_miss_of(path) != nullptr;
}

bool is_loose_cursor_rule(Gathering& corpus, const FileEntry& entry) {
  if (entry.kind != EntryKind::file || extension_of(entry.path) != ".mdc" || locate(entry.path)) return false;
  // Other tools have that extension too.
  return std::ranges::any_of(corpus.parsed(entry, *find_format("cursor")).header.settings, [](const Setting& setting) {
    return setting.key == "alwaysapply" || setting.key == "globs";
  });
}

void report_misplaced(Gathering& corpus, const std::vector<FileEntry>& candidates) {
  std::vector<std::string> loose;
  const std::string& agent = corpus.config.agent;
  const std::vector<std::string>& used = corpus.config.agents;
  const auto counts = [&](std::string_view name) {
    return agent.empty() ? used.empty() || name.empty() || contains(used, name) : name == agent;
  };
  for (const FileEntry& entry : candidates) {
    if (entry.kind != EntryKind::file || !may_be_misplaced(entry.path) || is_left_out(corpus.config, entry.path) ||
        reaches_an_agent(corpus, entry.path))
      continue;
    const NearMiss* miss = near_miss_of(entry.path);
    const auto own = locate(entry.path);
    if (own && own->where != "AGENTS.md") continue;
    // With `--agent`, another agent may be the one that imports it.
    if (miss != nullptr && counts(miss->agent)) {
      corpus.diagnostics.push_back({{entry.path},
                                    "unread_place",
                                    Level::warning,
                                    fmt::format("no agent loads this file for the project: {}", miss->advice)});
    } else if (miss == nullptr && agent.empty() && counts("cursor") && is_loose_cursor_rule(corpus, entry)) {
      loose.push_back(entry.path);
    }
  }
  if (loose.empty()) return;
  corpus.diagnostics.push_back({{loose.front()},
                                "unread_place",
                                Level::note,
                                fmt::format("Cursor loads no rules outside .cursor/rules/, so these were left out: {}. "
                                            "To check them, name their folder, or list them under `include` in {}",
                                            first_few(loose), corpus.config.file)});
}

void report_bare_names(Gathering& corpus) {
  for (const auto& [path, file] : corpus.files) {
    const std::string& name = corpus.header_at(path).bare_name;
    if (name.empty() || file.followed) continue;
    Destination target = follow(corpus.source, in_folder(folder_of(path), name));
    if (target.kind != Destination::Kind::file) target = follow(corpus.source, name);
    if (target.kind != Destination::Kind::file || target.entry.path == path) continue;
    const auto named = corpus.files.find(target.entry.path);
    for (const std::string& agent : file.agents) {
      const Profile& profile = profile_of(agent);
      const auto own = locate(path);
      const auto loads_it = [&](const Load& load) { return load.agent == agent && !load.followed; };
      if (!own || !lists(profile.signs, own->where) ||
          (named != corpus.files.end() && std::ranges::any_of(named->second.loads, loads_it)))
        continue;
      const bool imports = file.format == "claude-md" || file.format == "gemini-md";
      corpus.diagnostics.push_back(
          {{path},
           "broken_import",
           Level::warning,
           fmt::format("this file holds only the name `{}`, so {} gets none of that file's rules; {}make it a symlink",
                       name, profile.agent.title, imports ? fmt::format("write `@{}`, or ", name) : "")});
    }
  }
}

}  // namespace rcg::formats
