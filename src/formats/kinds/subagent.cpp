#include "formats/format.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {

Format subagent_format() {
  return {
      .name = "subagent",
      .folders = {".claude/agents/", ".cursor/agents/", ".gemini/agents/", ".github/agents/", ".github/chatmodes/",
                  ".junie/agents/", ".opencode/agent/", ".opencode/agents/", ".ruler/agents/", ".rulesync/subagents/"},
      .extensions = {".md"},
      .trigger =
          [](FrontMatter& front_matter) {
            if (has_text(front_matter.path(), ".claude/") || has_text(front_matter.path(), ".gemini/")) {
              front_matter.require({"name", "description"}, "they do not offer this subagent");
            } else {
              front_matter.require({}, "they do not offer this subagent");
            }
            return front_matter.on_request();
          },
      .task = true};
}

}  // namespace rcg::formats
