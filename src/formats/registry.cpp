#include "formats/format.hpp"

// Each name is a function in kinds/.
#define RCG_FORMATS(FORMAT)   \
  FORMAT(agents_md_format)    \
  FORMAT(antigravity_format)  \
  FORMAT(claude_md_format)    \
  FORMAT(claude_rules_format) \
  FORMAT(cline_format)        \
  FORMAT(copilot_format)      \
  FORMAT(cursor_format)       \
  FORMAT(gemini_md_format)    \
  FORMAT(kiro_format)         \
  FORMAT(memory_md_format)    \
  FORMAT(roo_format)          \
  FORMAT(windsurf_format)

namespace rcg::formats {

#define RCG_DECLARE(function) Format function();
RCG_FORMATS(RCG_DECLARE)

const std::vector<Format>& all_formats() {
#define RCG_CALL(function) function(),
  static const std::vector<Format> formats{RCG_FORMATS(RCG_CALL) rule_list_format(), included_format()};
  return formats;
}

const Format* find_format(std::string_view name) {
  for (const auto& format : all_formats()) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

}  // namespace rcg::formats
