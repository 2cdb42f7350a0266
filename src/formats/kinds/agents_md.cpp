#include "formats/format.hpp"

namespace rcg::formats {

Format agents_md_format() {
  return {.name = "agents-md",
          .files = {".agents/AGENTS.md", ".claude/AGENTS.md", ".junie/AGENTS.md", "AGENTS.md", "AGENTS.override.md",
                    "AGENTS.local.md", "AGENT.md"},
          .seat = "agents.md"};
}

}  // namespace rcg::formats
