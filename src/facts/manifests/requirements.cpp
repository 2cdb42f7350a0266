#include "facts/manifest.hpp"

namespace rcg::facts {

void add_requirement(Manifest& manifest, std::string_view requirement, int line) {
  static const Pattern shape(R"(\A([A-Za-z][\w.-]*) *(?:\[[^\]]*\])? *([<>=~!][^;#]*|\z|(?=[;#@])))");
  if (const auto match = shape.find(trim(requirement))) manifest.dependency((*match)[1], (*match)[2], line);
}

void read_requirements(Manifest& manifest) {
  static const Pattern line(R"(^[ -]*([A-Za-z].*))");
  static const Pattern quoted(R"(['"]([A-Za-z][^'"\n]*[<>=~]=[^'"\n]*)['"])");
  static const Pattern python(R"(python_requires *= *['"]([^'"\n]+))");
  for (const Pattern::Match& match : (manifest.name().ends_with(".py") ? quoted : line).find_all(manifest.text()))
    add_requirement(manifest, match[1], manifest.line_at(match[0]));
  if (const auto match = python.find(manifest.text()))
    manifest.version("python", (*match)[1], manifest.line_at((*match)[0]), Fact::Bound::requirement);
}

}  // namespace rcg::facts
