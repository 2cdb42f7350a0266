#pragma once

#include <cstddef>
#include <string>

namespace rcg {

// Which of a file's statements came from one passage, so that a later version of the file can take them over.
struct Origin {
  std::string passage;  // a hash of the passage and of all around it that bears on its reading, but not of its line
  int line = 0;
  std::size_t first = 0;
  std::size_t count = 0;

  bool operator==(const Origin&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(passage, line, first, count);
  }
};

}  // namespace rcg
