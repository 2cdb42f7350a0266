#include "formats/format.hpp"

namespace rcg::formats {

Format claude_rules_format() {
  return {.name = "claude-rules",
          .folders = {".claude/rules/"},
          .extensions = {".md"},
          .unread_extensions = {".mdc", ".txt"},
          .trigger = [](FrontMatter& front_matter) {
            front_matter.require({}, "Claude Code loads these rules for every file");
            return front_matter.always_or_globs("paths");
          }};
}

}  // namespace rcg::formats
