#include "facts/manifest.hpp"

namespace rcg::facts {

// A job's version may be one of a matrix, or serve only the docs. It can bear a statement out, but not disprove it.
void read_ci(Manifest& manifest) {
  static const Pattern versions(
      R"((?i)\b(node|python|go|java|ruby|dotnet|php|swift|rust)(?:[-_]versions?)?: *((?:.*)(?:\n *- *['"]?\d.*)*))");
  static const Pattern number(R"((?<![\w.])\d+(?:\.\d+){0,2})");
  static const Pattern branches(R"(^ *branches: *(.*(?:\n *- .*)*))");
  static const Pattern branch(R"([\w*][\w./*-]*)");
  static const Pattern hook(R"(^ *- id: *([a-z0-9]+))");
  const std::string_view text = manifest.text();
  for (const Pattern::Match& match : versions.find_all(text)) {
    for (const Pattern::Match& each : number.find_all(match[2]))
      manifest.version(match[1], each[0], manifest.line_at(each[0]), Fact::Bound::incidental);
  }
  for (const Pattern::Match& match : branches.find_all(text)) {
    for (const Pattern::Match& each : branch.find_all(match[1]))
      manifest.add(Fact::Kind::branch, "", each[0], "", manifest.line_at(each[0]));
  }
  if (manifest.name() != ".pre-commit-config.yaml") return;
  for (const Pattern::Match& match : hook.find_all(text)) manifest.dependency(match[1], "", manifest.line_at(match[1]));
}

void read_dockerfile(Manifest& manifest) {
  static const Pattern image(R"((?i)^(?:FROM +(?:--\S+ +)?(?:\S+/)?([\w-]+):|ARG +([a-z]+)_VERSION="?)(\d[\d.]*))");
  for (const Pattern::Match& match : image.find_all(manifest.text()))
    manifest.version(match[match[1].empty() ? 2 : 1], match[3], manifest.line_at(match[0]), Fact::Bound::incidental);
}

}  // namespace rcg::facts
