#include "formats/format.hpp"

namespace rcg::formats {

// They have no globs: the model browses them for those that suit its task.
Format team_directive_format() {
  return {.name = "team-directive",
          .folders = {"context_modules/rules/"},
          .extensions = {".md"},
          .trigger = [](FrontMatter&) { return Trigger{Activation::model}; },
          .binds_all = true};
}

}  // namespace rcg::formats
