#include "formats/format.hpp"

namespace rcg::formats {

// The `*` is the mode.
Format roo_format() {
  return {.name = "roo",
          .files = {".roorules", ".roorules-*"},
          .folders = {".roo/rules/", ".roo/rules-*/"},
          .extensions = {".md", ".mdc", ".txt", ".xml"},
          .seat = ".roorules"};
}

}  // namespace rcg::formats
