#include "rcg/config/diagnostics.hpp"

#include "config/fields.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

// Often wrong, or true of what was meant; each one's page says why.
constexpr std::string_view off_by_default[] = {"invisible_character", "possibly_missing_path", "repeated_across_files",
                                               "stale_fact.setting",  "stale_fact.tool",       "unused_glob"};

// These advise. A code that says that rules went unchecked cannot be turned off.
constexpr std::string_view on_by_default[] = {
    "always_loaded",
    "broken_import",
    "doubled_front_matter",
    "drifted_copy",
    "duplicate_rule",
    "excluded_by_agent",
    "excluded_by_default",
    "glob_matches_nothing",
    "hidden_unicode",
    "history_not_searched",
    "ignored_file",
    "ignored_setting",
    "import_cycle",
    "import_not_followed",
    "import_too_deep",
    "ineffective_permission",
    "invalid_front_matter",
    "missing_path",
    "missing_script",
    "missing_trigger",
    "outside_import",
    "policy_too_complex",
    "removed_path",
    "removed_script",
    "shadowed",
    "stale_fact",
    "stale_fact.command",
    "stale_fact.mirror",
    "stale_fact.review",
    "stale_fact.symbol",
    "stale_fact.version",
    "truncated",
    "unread_extension",
    "unread_folder",
    "unread_name",
    "unread_place",
    "unreadable_manifest",
    "unrelated_policy",
};

constexpr std::string_view unread_file[] = {
    "broken_symlink", "conflict_markers", "flattened_symlink", "invalid_policy", "invalid_rule_list", "lfs_pointer",
    "not_utf8",       "too_large",        "too_many_imports",  "unmerged_file",  "unreadable_path"};

// The kind's own setting counts if it has one; then that of its code; then its own default.
std::string key_of(const Config& config, std::string_view code, std::string_view kind) {
  // A change that removes a thing must fail if its absence would fail the next check.
  if (code.starts_with("removed_") && !config.diagnostics.contains(std::string(code))) {
    const auto absence = config.diagnostics.find("missing" + std::string(code.substr(code.find('_'))));
    if (absence != config.diagnostics.end() && absence->second == Level::error) return absence->first;
  }
  const std::string own = std::string(code).append(".").append(kind);
  return config.diagnostics.contains(own) ||
                 (contains(off_by_default, own) && !config.diagnostics.contains(std::string(code)))
             ? own
             : std::string(code);
}

}  // namespace

void read_diagnostic_levels(const Value& member, Config& config) {
  std::vector<std::string_view> codes(std::begin(on_by_default), std::end(on_by_default));
  codes.insert(codes.end(), std::begin(off_by_default), std::end(off_by_default));
  for (const auto& entry : members_of(member, "`diagnostics`")) {
    const auto code = one_of(entry.key, codes, "adjustable diagnostic", entry.line);
    const auto word = one_of(entry.text, {"off", "note", "warning", "error"}, "level", entry.line);
    auto& level = config.diagnostics[std::string(code)];
    if (word != "off") level = word == "note" ? Level::note : word == "warning" ? Level::warning : Level::error;
  }
}

bool is_adjustable(std::string_view name) { return contains(on_by_default, name) || contains(off_by_default, name); }

bool is_reported(const Config& config, std::string_view code, std::string_view kind) {
  const std::string key = key_of(config, code, kind);
  const auto set = config.diagnostics.find(key);
  return set == config.diagnostics.end() ? !contains(off_by_default, key) : set->second.has_value();
}

bool leaves_file_unread(const Diagnostic& diagnostic) {
  return diagnostic.level != Level::note && contains(unread_file, diagnostic.code);
}

void apply_diagnostic_levels(const Config& config, std::vector<Diagnostic>& diagnostics) {
  std::erase_if(diagnostics,
                [&](const Diagnostic& diagnostic) { return !is_reported(config, diagnostic.code, diagnostic.kind); });
  const auto on_warnings = config.gate.find("warning");
  const bool warnings_fail = on_warnings != config.gate.end() && on_warnings->second == Effect::fail;
  for (auto& diagnostic : diagnostics) {
    // What a reader is unsure of fails nothing.
    if (diagnostic.kind == "review" && diagnostic.level == Level::note) continue;
    const std::string key = key_of(config, diagnostic.code, diagnostic.kind);
    if (const auto set = config.diagnostics.find(key); set != config.diagnostics.end()) diagnostic.level = *set->second;
    if (diagnostic.level == Level::warning && warnings_fail && !config.gate.contains(key))
      diagnostic.level = Level::error;
  }
}

}  // namespace rcg::config
