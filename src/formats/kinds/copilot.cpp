#include "formats/format.hpp"

namespace rcg::formats {
namespace {

Trigger copilot_trigger(FrontMatter& front_matter) {
  return front_matter.globs({"applyTo"}).value_or(front_matter.on_request("`applyTo` or `description`"));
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
