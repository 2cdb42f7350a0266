#include "formats/format.hpp"

namespace rcg::formats {

Format claude_rules_format() {
  return {.name = "claude-rules",
          .folders = {".claude/rules/"},
          .extensions = {".md"},
          .unread_extensions = {".mdc", ".txt"},
          .trigger = [](FrontMatter& front_matter) { return front_matter.always_or_globs("paths"); }};
}

}  // namespace rcg::formats
