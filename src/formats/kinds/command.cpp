#include "formats/format.hpp"

namespace rcg::formats {

// Slash commands, which some agents call prompts or workflows.
Format command_format() {
  return {.name = "command",
          .folders = {".claude/commands/", ".agent/workflows/", ".agents/workflows/", ".clinerules/workflows/",
                      ".cursor/commands/", ".devin/workflows/", ".github/prompts/", ".junie/commands/",
                      ".opencode/command/", ".opencode/commands/", ".roo/commands/", ".rulesync/commands/",
                      ".windsurf/workflows/"},
          .extensions = {".md"},
          .trigger = [](FrontMatter&) { return Trigger{Activation::manual}; },
          .task = true};
}

}  // namespace rcg::formats
