#include "facts/manifest.hpp"

namespace rcg::facts {

void read_swift_package(Manifest& manifest) {
  static const Pattern tools(R"(swift-tools-version: *([\d.]+))");
  static const Pattern package(R"(\.package\(.*?/([\w.-]+?)(?:\.git)?", *(from|exact): *"([\d.]+))");
  if (const auto match = tools.find(manifest.text()))
    manifest.version("swift", (*match)[1], manifest.line_at((*match)[0]), Fact::Bound::requirement);
  for (const Pattern::Match& match : package.find_all(manifest.text())) {
    manifest.dependency(match[1], match[3], manifest.line_at(match[0]),
                        match[2] == "from" ? Fact::Bound::compatible : Fact::Bound::exact);
  }
}

}  // namespace rcg::facts
