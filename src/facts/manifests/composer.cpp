#include "facts/manifest.hpp"

namespace rcg::facts {

void read_composer(Manifest& manifest) {
  const Value package = parse_json(manifest.text());
  manifest.tasks("composer", at(package, "scripts"));
  for (const Value& script : at(package, "scripts-aliases").items) {
    for (const Value& alias : script.items) manifest.task("composer", alias.text);
  }
  for (const char* group : {"require", "require-dev"}) {
    for (const Value& each : at(package, group).items) {
      if (each.key == "php") {
        manifest.version("php", each, Fact::Bound::requirement);
      } else {
        manifest.dependency(each.key, each.text, manifest.line_of(each));
      }
    }
  }
}

}  // namespace rcg::facts
