#include "facts/manifest.hpp"

namespace rcg::facts {

// The file may hold a document for each language.
void read_clang_format(Manifest& manifest) {
  static const Pattern option(R"(^(ColumnLimit|IndentWidth|UseTab): *['"]?(\w+))");
  for (const Pattern::Match& match : option.find_all(manifest.text())) {
    const int line = manifest.line_at(match[0]);
    if (match[1] == "UseTab") {
      manifest.setting(kIndentation, "cpp", match[2] == "Never" || match[2] == "false" ? "space" : "tab", line);
    } else if (match[2] != "0") {
      manifest.setting(match[1] == "ColumnLimit" ? kLineLength : kIndentation, "cpp", match[2], line);
    }
  }
}

}  // namespace rcg::facts
