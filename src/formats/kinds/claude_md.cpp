#include "formats/format.hpp"

namespace rcg::formats {

Format claude_md_format() {
  return {.name = "claude-md", .files = {".claude/CLAUDE.md", "CLAUDE.md", "CLAUDE.local.md"}, .seat = "claude.md"};
}

}  // namespace rcg::formats
