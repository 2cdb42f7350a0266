#include "formats/format.hpp"

namespace rcg::formats {

Format subagent_format() {
  return {.name = "subagent",
          .folders = {".claude/agents/", ".cursor/agents/", ".gemini/agents/", ".github/agents/", ".github/chatmodes/"},
          .extensions = {".md"},
          .trigger = [](FrontMatter& front_matter) { return front_matter.on_request(); },
          .task = true};
}

}  // namespace rcg::formats
