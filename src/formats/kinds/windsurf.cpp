#include "formats/format.hpp"

namespace rcg::formats {

Format windsurf_format() {
  return {.name = "windsurf",
          .files = {".windsurfrules"},
          .folders = {".windsurf/rules/", ".devin/rules/"},
          .extensions = {".md"},
          .unread_extensions = {".mdc", ".txt"},
          .seat = ".windsurfrules",
          .trigger = by_trigger_key};
}

}  // namespace rcg::formats
