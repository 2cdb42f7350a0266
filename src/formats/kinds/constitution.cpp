#include "formats/format.hpp"

namespace rcg::formats {

// Anywhere else, a constitution.md may be a template or a command that writes one.
Format constitution_format() {
  return {.name = "constitution",
          .files = {".specify/memory/constitution.md", "context_modules/constitution.md"},
          .constitution = true};
}

}  // namespace rcg::formats
