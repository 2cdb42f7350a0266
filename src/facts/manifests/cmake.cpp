#include "facts/manifest.hpp"

namespace rcg::facts {

void read_cmake(Manifest& manifest) {
  static const Pattern minimum(R"((?i)^\s*cmake_minimum_required *\( *VERSION +(\d+(?:\.\d+)*))");
  if (const auto match = minimum.find(manifest.text()))
    manifest.version("cmake", (*match)[1], manifest.line_at((*match)[1]), Fact::Bound::requirement);
  // It writes a makefile of its own.
  manifest.task("make", "*");
}

}  // namespace rcg::facts
