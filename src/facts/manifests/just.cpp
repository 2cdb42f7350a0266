#include "facts/manifest.hpp"

namespace rcg::facts {

void read_justfile(Manifest& manifest) {
  static const Pattern recipe(
      R"(^@?([A-Za-z_][\w-]*)(?:[ \t](?:"[^"\n]*"|'[^'\n]*'|[^:\n])*)?:(?!=).*((?:\n[ \t].*)*))");
  static const Pattern alias(R"(^alias +([\w-]+))");
  static const Pattern module(R"(^mod\?? +([\w-]+))");
  static const Pattern import(R"(^import\?? +['"]([^'"\n]+))");
  const std::string_view text = manifest.text();
  for (const Pattern::Match& match : recipe.find_all(text))
    manifest.task("just", match[1], trim(match[2]), manifest.line_at(match[0]));
  for (const Pattern::Match& match : alias.find_all(text)) manifest.task("just", match[1]);
  for (const Pattern::Match& match : module.find_all(text)) manifest.task("just", std::string(match[1]) + '*');
  for (const Pattern::Match& match : import.find_all(text)) manifest.add(Fact::Kind::include, "just", match[1], "", 0);
}

}  // namespace rcg::facts
