#pragma once

#include <cstddef>
#include <string_view>

namespace rcg {

// By default, a byte that starts no character.
struct Character {
  char32_t code = 0;
  std::size_t size = 1;
  bool is_valid = false;
};

Character first_character(std::string_view text);
bool is_utf8(std::string_view bytes);
// `text` must be valid UTF-8.
int count_code_points(std::string_view text);

}  // namespace rcg
