#include "facts/manifest.hpp"

namespace rcg::facts {

void read_cargo(Manifest& manifest) {
  const Value file = parse_toml(manifest.text());
  for (const Value* scope : {&file, &at(file, "workspace")}) {
    manifest.version("rust", at(*scope, "package/rust-version"), Fact::Bound::requirement);
    for (const char* group : {"dependencies", "dev-dependencies", "build-dependencies"}) {
      for (const Value& each : at(*scope, group).items)
        manifest.dependency(each.key, each.text + at(each, "version").text, each.line, Fact::Bound::compatible);
    }
  }
}

void read_cargo_config(Manifest& manifest) { manifest.tasks("cargo", at(parse_toml(manifest.text()), "alias")); }

void read_rustfmt(Manifest& manifest) {
  const Value file = parse_toml(manifest.text());
  manifest.setting(kLineLength, "rust", at(file, "max_width"));
  manifest.setting(kLineLength, "rust", at(file, "comment_width"));
  if (const Value& tabs = at(file, "hard_tabs"); tabs.text == "true") {
    manifest.setting(kIndentation, "rust", "tab", tabs.line);
  } else {
    manifest.setting(kIndentation, "rust", at(file, "tab_spaces"));
  }
}

}  // namespace rcg::facts
