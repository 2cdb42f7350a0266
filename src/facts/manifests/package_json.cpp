#include "facts/manifest.hpp"

namespace rcg::facts {

void read_package_json(Manifest& manifest) {
  const Value package = parse_json(manifest.text());
  manifest.add(Fact::Kind::package, "", at(package, "name").text, "", 0);
  manifest.tasks("npm", at(package, "scripts"));
  for (const char* group :
       {"dependencies", "devDependencies", "optionalDependencies", "catalog", "workspaces/catalog"}) {
    for (const Value& each : at(package, group).items) manifest.dependency(each.key, each.text, manifest.line_of(each));
  }
  for (const Value& peer : at(package, "peerDependencies").items)
    manifest.dependency(peer.key, peer.text, manifest.line_of(peer), Fact::Bound::incidental);
  for (const Value& program : at(package, "bin").items) manifest.dependency(program.key, "", 0);
  for (const Value& engine : at(package, "engines").items) {
    manifest.version(engine.key, engine, has_text(engine.text, ">") ? Fact::Bound::requirement : Fact::Bound::exact);
  }
  manifest.version("node", at(package, "volta/node"));
  if (const Value& manager = at(package, "packageManager"); !manager.text.empty()) {
    const std::string name = manager.text.substr(0, manager.text.find('@'));
    manifest.add(Fact::Kind::manager, "", name, "", manifest.line_of(manager));
    manifest.version(name, manager);
  }
  add_prettier_options(manifest, at(package, "prettier"));
  for (const Value& floor : at(package, "jest/coverageThreshold/global").items)
    manifest.setting(kCoverage, "js", floor);
}

void read_pnpm_workspace(Manifest& manifest) {
  const Value workspace = config::parse_yaml(manifest.text());
  const auto add_catalogue = [&](const Value& catalogue) {
    for (const Value& each : catalogue.items) manifest.dependency(each.key, each.text, each.line);
  };
  add_catalogue(at(workspace, "catalog"));
  for (const Value& named : at(workspace, "catalogs").items) add_catalogue(named);
}

}  // namespace rcg::facts
