#include "facts/manifest.hpp"

namespace rcg::facts {

void read_noxfile(Manifest& manifest) {
  static const Pattern function(R"(^(?:async )?def (\w+)\(|\bname *= *['"]([\w.-]+))");
  static const Pattern computed(
      R"(\bname *= *(?:f['"]|\w)|^\s*(?:nox\.)?session\(|^from (?!nox|pathlib|typing|__future__)\S+ import)");
  for (const Pattern::Match& match : function.find_all(manifest.text())) {
    const std::string name(match[1].empty() ? match[2] : match[1]);
    manifest.task("nox", name, "", manifest.line_at(match[0]));
    manifest.task("nox", name + "-3*");
  }
  if (computed.is_in(manifest.text())) manifest.task("nox", "*");
}

}  // namespace rcg::facts
