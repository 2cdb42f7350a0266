#include "formats/format.hpp"

namespace rcg::formats {

// Anywhere else, a memory.md is a page about memory.
Format memory_md_format() {
  return {.name = "memory-md",
          .files = {".agent/memory.md", ".agent/memory/memory.md", ".agents/memory.md", ".agents/memory/memory.md",
                    ".claude/memory.md", ".claude/memory/memory.md", ".cline/memory.md", ".codex/memory.md",
                    ".cursor/memory.md", ".gemini/memory.md", ".kiro/memory.md", ".roo/memory.md",
                    ".windsurf/memory.md", "/memory.md"}};
}

}  // namespace rcg::formats
