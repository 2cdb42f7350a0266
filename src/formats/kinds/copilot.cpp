#include <algorithm>

#include "formats/format.hpp"
#include "rcg/config/input.hpp"

namespace rcg::formats {
namespace {

Trigger copilot_trigger(FrontMatter& front_matter) {
  Trigger trigger = front_matter.globs({"applyTo"}).value_or(front_matter.on_request("`applyTo` or `description`"));
  // Of the two agents on github.com, the file is for the one that it does not exclude.
  const auto excluded = front_matter.values("excludeAgent");
  const auto names = [&](std::string_view agent) {
    return std::ranges::any_of(excluded, [&](const std::string& name) { return config::plain_key(name) == agent; });
  };
  const bool reviews = !names("codereview");
  const bool works = !names("cloudagent") && !names("codingagent");
  if (!reviews || !works) trigger.mode = reviews ? "code-review" : works ? "cloud-agent" : "editor";
  return trigger;
}

}  // namespace

Format copilot_format() {
  return {.name = "copilot",
          .files = {".github/copilot-instructions.md"},
          .folders = {".github/instructions/"},
          .extensions = {".instructions.md"},
          .unread_extensions = {".md"},
          .seat = "copilot-instructions.md",
          .trigger = copilot_trigger};
}

}  // namespace rcg::formats
