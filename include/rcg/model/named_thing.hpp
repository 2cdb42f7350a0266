#pragma once

#include <cstdint>
#include <string>

namespace rcg {

// What a rule file names in code or in a link, and what may be a part of the project.
struct NamedThing {
  enum class Kind : std::uint8_t {
    path,
    script,  // of a package.json
  };

  Kind kind = Kind::path;
  std::string name;  // a path has no `./`, line number or anchor, but keeps a closing slash
  int line = 0;
  bool hedged = false;  // the words around it say that it need not be there: "e.g.", "if present", "generated"

  bool operator==(const NamedThing&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(kind, name, line, hedged);
  }
};

}  // namespace rcg
