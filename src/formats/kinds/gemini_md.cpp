#include "formats/format.hpp"

namespace rcg::formats {

Format gemini_md_format() {
  return {.name = "gemini-md", .files = {".gemini/GEMINI.md", ".agents/GEMINI.md", "GEMINI.md"}, .seat = "gemini.md"};
}

}  // namespace rcg::formats
