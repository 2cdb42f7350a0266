#include "facts/manifest.hpp"

namespace rcg::facts {

void read_msbuild(Manifest& manifest) {
  static const Pattern framework(R"(\bnet(?:coreapp)?(\d+\.\d+))");
  const Value project = parse_xml(manifest.text());
  for (const Value& group : project.items) {
    for (const Value& item : group.items) {
      if (item.key.starts_with("TargetFramework")) {
        for (const Pattern::Match& match : framework.find_all(item.text))
          manifest.version("dotnet", match[1], manifest.line_of(item));
      }
      const std::string& name = at(item, "Include").text;
      const std::size_t where =
          item.key.starts_with("Package") ? manifest.text().find('"' + name + '"') : std::string::npos;
      if (where != std::string::npos)
        manifest.dependency(name, at(item, "Version").text, manifest.line_at(manifest.text().substr(where)));
    }
  }
}

// A newer SDK builds for an older framework, so it disproves nothing.
void read_global_json(Manifest& manifest) {
  manifest.version("dotnet", at(parse_json(manifest.text()), "sdk/version"), Fact::Bound::incidental);
}

}  // namespace rcg::facts
