#include "facts/manifest.hpp"

namespace rcg::facts {

void read_version_file(Manifest& manifest) {
  static const Pattern product(R"([a-z]+)");
  static const Pattern number(R"(^(?:channel *= *"|[a-z]+-)?(v?\d[\d.]*))");
  const std::string_view name = manifest.name() == ".nvmrc" ? "node" : product.find(manifest.name()).value().front();
  for (const Pattern::Match& match : number.find_all(manifest.text()))
    manifest.version(name, match[1], manifest.line_at(match[0]));
}

void read_tool_versions(Manifest& manifest) {
  static const Pattern pin(R"(^([\w-]+) +(?:[a-z]+-)?(\d\S*))");
  for (const Pattern::Match& match : pin.find_all(manifest.text()))
    manifest.version(match[1], match[2], manifest.line_at(match[0]));
}

void read_mise(Manifest& manifest) {
  const Value file = parse_toml(manifest.text());
  for (const Value& tool : at(file, "tools").items)
    manifest.version(tool.key, tool.text + at(tool, "version").text, tool.line);
}

}  // namespace rcg::facts
