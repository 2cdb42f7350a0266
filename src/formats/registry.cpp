#include <algorithm>

#include "formats/format.hpp"
#include "rcg/formats/resolve.hpp"

// Each name is a function in kinds/.
#define RCG_FORMATS(FORMAT)          \
  FORMAT(agents_md_format)           \
  FORMAT(amazon_q_format)            \
  FORMAT(antigravity_format)         \
  FORMAT(cedar_format)               \
  FORMAT(claude_md_format)           \
  FORMAT(claude_rules_format)        \
  FORMAT(claude_settings_format)     \
  FORMAT(cline_format)               \
  FORMAT(codex_rules_format)         \
  FORMAT(command_format)             \
  FORMAT(constitution_format)        \
  FORMAT(copilot_format)             \
  FORMAT(cursor_format)              \
  FORMAT(cursor_permissions_format)  \
  FORMAT(gemini_admin_policy_format) \
  FORMAT(gemini_md_format)           \
  FORMAT(gemini_policy_format)       \
  FORMAT(gemini_settings_format)     \
  FORMAT(junie_format)               \
  FORMAT(kiro_format)                \
  FORMAT(memory_md_format)           \
  FORMAT(opencode_settings_format)   \
  FORMAT(other_agent_format)         \
  FORMAT(persona_format)             \
  FORMAT(rego_format)                \
  FORMAT(roo_format)                 \
  FORMAT(ruler_format)               \
  FORMAT(rulesync_format)            \
  FORMAT(skill_format)               \
  FORMAT(subagent_format)            \
  FORMAT(team_directive_format)      \
  FORMAT(windsurf_format)            \
  FORMAT(zed_format)

namespace rcg::formats {

#define RCG_DECLARE(function) Format function();
RCG_FORMATS(RCG_DECLARE)

const std::vector<Format>& all_formats() {
#define RCG_CALL(function) function(),
  static const std::vector<Format> formats{RCG_FORMATS(RCG_CALL) rule_list_format(), included_format()};
  return formats;
}

std::vector<std::string> usual_paths() {
  std::vector<std::string> paths;
  for (const auto& format : all_formats()) {
    if (!format.files.empty()) {
      // Longer names come first, so that they claim a path first.
      const auto bare =
          std::ranges::find(format.files, std::string_view::npos, [](auto name) { return name.find('/'); });
      const auto name = bare == format.files.end() ? format.files.front() : *bare;
      paths.emplace_back(name.substr(name.starts_with('/') ? 1 : 0));
    }
    if (!format.folders.empty()) paths.emplace_back(format.folders.front());
  }
  return paths;
}

const Format* find_format(std::string_view name) {
  for (const auto& format : all_formats()) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

}  // namespace rcg::formats
