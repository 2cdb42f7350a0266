#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "rcg/model/passage.hpp"

namespace rcg::formats {

// Finds YAML scalars in their source, since folding and escapes change where their lines break.
class ScalarPlacer {
 public:
  explicit ScalarPlacer(std::string_view source);

  // An entry with the words of `value`, whose source starts at `offset`, and the line breaks of that source.
  Passage place(std::string_view value, std::size_t offset) const;

 private:
  std::string_view source_;
  std::vector<std::size_t> line_starts_;
};

}  // namespace rcg::formats
