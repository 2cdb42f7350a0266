#include "formats/format.hpp"

namespace rcg::formats {
namespace {

Trigger cline_trigger(FrontMatter& front_matter) {
  front_matter.require({}, "Cline loads these rules for every file");
  if (front_matter.is_empty_list("paths")) return {Activation::glob, {}};
  return front_matter.always_or_globs("paths");
}

}  // namespace

Format cline_format() {
  return {.name = "cline",
          .files = {".clinerules"},
          .folders = {".clinerules/", ".cline/rules/"},
          .extensions = {".md", ".txt"},
          .unread_extensions = {".mdc"},
          .skipped = {"workflows", "hooks", "skills"},
          .seat = ".clinerules",
          .trigger = cline_trigger};
}

}  // namespace rcg::formats
