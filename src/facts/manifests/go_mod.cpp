#include "facts/manifest.hpp"

namespace rcg::facts {

void read_go_mod(Manifest& manifest) {
  static const Pattern go(R"(^(?:go +|toolchain +go)(\d\S*))");
  static const Pattern module(R"(^(?:require)?[ \t]+([\w.-]+\.\w+/\S+) +(v\S+)( // indirect)?)");
  static const Pattern short_name(R"(([^/]+)(?:/v\d+)?\z)");
  for (const Pattern::Match& match : go.find_all(manifest.text()))
    manifest.version("go", match[1], manifest.line_at(match[0]));
  for (const Pattern::Match& match : module.find_all(manifest.text())) {
    if (!match[3].empty()) continue;
    manifest.dependency(match[1], match[2], manifest.line_at(match[1]));
    // The last part of a path is often a language's name, or a plain word.
    const std::string_view name = short_name.find(match[1]).value_or(match)[1];
    if (product_key(name) != "go") manifest.dependency(name, match[2], manifest.line_at(match[1]));
  }
}

}  // namespace rcg::facts
