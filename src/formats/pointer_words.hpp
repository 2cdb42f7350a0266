#pragma once

#include <cstddef>
#include <string_view>

namespace rcg::formats {

// For each row of data/pointers.txt, where the last of its items ends among the words of a text; 0 if none is there.
struct PointerWords {
  std::size_t obey = 0;
  std::size_t read = 0;
  std::size_t rules = 0;
  std::size_t write = 0;
  std::size_t negation = 0;
  std::size_t guide = 0;
  std::size_t record = 0;
  std::size_t account = 0;
  std::size_t holder = 0;
};

PointerWords pointer_words(std::string_view text);

}  // namespace rcg::formats
