#include "formats/format.hpp"

namespace rcg::formats {
namespace {

Trigger cursor_trigger(FrontMatter& front_matter) {
  if (front_matter.flag("alwaysApply").value_or(false)) return {};
  return front_matter.globs({"globs"}).value_or(
      front_matter.on_request("`alwaysApply`, `globs` or `description`", "alwaysApply"));
}

}  // namespace

Format cursor_format() {
  return {.name = "cursor",
          .files = {".cursorrules"},
          .folders = {".cursor/rules/"},
          .extensions = {".mdc"},
          .unread_extensions = {".md", ".txt"},
          .seat = ".cursorrules",
          .trigger = cursor_trigger};
}

}  // namespace rcg::formats
