#pragma once

#include <string>
#include <vector>

namespace rcg {

// What makes an agent load a file.
enum class Activation { always, directory, glob, model, manual };

// The files a rule applies to.
struct Scope {
  // Relative to the corpus root, braces expanded, the rule file's folder included. Empty matches nothing.
  // One that starts with `!` leaves files out, so ask `rcg::glob` about the whole list.
  std::vector<std::string> globs{"**"};
  Activation activation = Activation::always;

  bool operator==(const Scope&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(globs, activation);
  }
};

}  // namespace rcg
