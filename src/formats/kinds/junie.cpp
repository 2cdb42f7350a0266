#include "formats/format.hpp"

namespace rcg::formats {

Format junie_format() {
  return {.name = "junie",
          .files = {".junie/guidelines.md", ".junie/playbook.md"},
          .folders = {".junie/rules/", ".junie/guidelines/"},
          .extensions = {".md"},
          .unread_extensions = {".mdc", ".txt"}};
}

}  // namespace rcg::formats
