#pragma once

#include <compare>
#include <string>

namespace rcg {

// Paths are relative to the corpus root, with symlinks resolved. Lines start at 1; 0 means the whole file.
struct Place {
  std::string file;
  int line = 0;
  int end_line = 0;

  auto operator<=>(const Place&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(file, line, end_line);
  }
};

}  // namespace rcg
