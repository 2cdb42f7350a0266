#include "facts/manifest.hpp"

namespace rcg::facts {

void read_pom(Manifest& manifest) {
  const Value project = parse_xml(manifest.text());
  const Value& properties = at(project, "properties");
  const auto resolved = [&](const std::string& text) {
    const std::string& value = text.starts_with("${") ? at(properties, text.substr(2, text.size() - 3)).text : text;
    return value;
  };
  for (const char* name :
       {"java.version", "maven.compiler.release", "maven.compiler.source", "maven.compiler.target"}) {
    const Value& release = at(properties, name);
    const std::string number = resolved(release.text);
    if (!number.empty())
      manifest.version("java", number.substr(number.starts_with("1.") ? 2 : 0), manifest.line_of(release));
  }
  manifest.version("kotlin", at(properties, "kotlin.version"));
  manifest.version("quarkus", at(properties, "quarkus.platform.version"));
  const auto add_artifact = [&](const Value& artifact) {
    const std::string& name = at(artifact, "artifactId").text;
    const std::size_t where = manifest.text().find('>' + name + '<');
    if (name.empty() || where == std::string_view::npos) return;
    manifest.dependency(name, resolved(at(artifact, "version").text), manifest.line_at(manifest.text().substr(where)));
  };
  add_artifact(at(project, "parent"));
  for (const char* group : {"dependencies", "dependencyManagement/dependencies", "build/plugins"}) {
    for (const Value& artifact : at(project, group).items) add_artifact(artifact);
  }
}

}  // namespace rcg::facts
