#pragma once

#include <string>

namespace rcg {

// One demand of a rule: who must do what, to which object, when.
struct Clause {
  std::string action;

  bool operator==(const Clause&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(action);
  }
};

}  // namespace rcg
