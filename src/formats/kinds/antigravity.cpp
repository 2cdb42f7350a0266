#include "formats/format.hpp"

namespace rcg::formats {

Format antigravity_format() {
  return {.name = "antigravity",
          .folders = {".agents/rules/", ".agent/rules/"},
          .extensions = {".md"},
          .unread_extensions = {".mdc", ".txt"},
          .trigger = by_trigger_key};
}

}  // namespace rcg::formats
