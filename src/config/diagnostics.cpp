#include "rcg/config/diagnostics.hpp"

#include "config/fields.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

// Often wrong, or true of what was meant; docs/diagnostics.md says why.
const std::vector<std::string_view> off_by_default = {"invisible_character", "possibly_missing_path",
                                                      "repeated_across_files", "unused_glob"};

// These advise. A code that says that rules went unchecked cannot be turned off.
const std::vector<std::string_view> on_by_default = {
    "always_loaded",        "broken_import",       "doubled_front_matter", "drifted_copy",    "duplicate_rule",
    "excluded_by_agent",    "excluded_by_default", "glob_matches_nothing", "hidden_unicode",  "ignored_file",
    "ignored_setting",      "import_cycle",        "import_not_followed",  "import_too_deep", "ineffective_permission",
    "invalid_front_matter", "missing_path",        "missing_script",       "missing_trigger", "outside_import",
    "policy_too_complex",   "removed_path",        "removed_script",       "shadowed",        "truncated",
    "unread_extension",     "unread_folder",       "unread_name",          "unread_place",    "unrelated_policy"};

const std::vector<std::string_view> unread_file = {
    "broken_symlink", "conflict_markers", "flattened_symlink", "invalid_policy", "invalid_rule_list", "lfs_pointer",
    "not_utf8",       "too_large",        "too_many_imports",  "unmerged_file",  "unreadable_path"};

}  // namespace

void read_diagnostic_levels(const Value& member, Config& config) {
  auto codes = on_by_default;
  codes.insert(codes.end(), off_by_default.begin(), off_by_default.end());
  for (const auto& entry : members_of(member, "`diagnostics`")) {
    const auto code = one_of(entry.key, codes, "adjustable diagnostic", entry.line);
    const auto word = one_of(entry.text, {"off", "note", "warning", "error"}, "level", entry.line);
    auto& level = config.diagnostics[std::string(code)];
    if (word != "off") level = word == "note" ? Level::note : word == "warning" ? Level::warning : Level::error;
  }
}

bool is_reported(const Config& config, std::string_view code) {
  const auto set = config.diagnostics.find(std::string(code));
  return set == config.diagnostics.end() ? !contains(off_by_default, code) : set->second.has_value();
}

bool leaves_file_unread(const Diagnostic& diagnostic) {
  return diagnostic.level != Level::note && contains(unread_file, diagnostic.code);
}

void apply_diagnostic_levels(const Config& config, std::vector<Diagnostic>& diagnostics) {
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) { return !is_reported(config, diagnostic.code); });
  for (auto& diagnostic : diagnostics) {
    if (const auto set = config.diagnostics.find(diagnostic.code); set != config.diagnostics.end())
      diagnostic.level = *set->second;
  }
}

std::vector<std::string> no_longer_errors(const Config& base, const Config& head) {
  std::vector<std::string> codes;
  for (const auto& [code, level] : base.diagnostics) {
    const auto now = head.diagnostics.find(code);
    if (level == Level::error && (now == head.diagnostics.end() || now->second != level)) codes.push_back(code);
  }
  return codes;
}

}  // namespace rcg::config
