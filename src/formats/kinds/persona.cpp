#include "formats/format.hpp"

namespace rcg::formats {

// Of a team's directives. The model takes on one at a time.
Format persona_format() {
  return {.name = "persona",
          .folders = {"context_modules/personas/"},
          .extensions = {".md"},
          .trigger = [](FrontMatter&) { return Trigger{Activation::model}; },
          .task = true,
          .binds_all = true};
}

}  // namespace rcg::formats
