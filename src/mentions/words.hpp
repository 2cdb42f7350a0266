#pragma once

#include <string_view>
#include <vector>

#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::mentions {

// A row of data/mentions.txt.
inline const std::vector<std::string_view>& words(std::string_view section, std::string_view row) {
  static const vocabulary::Table table = vocabulary::table("mentions");
  return table[section].items(row);
}

// What `\w` matches.
constexpr bool is_word_part(char c) { return is_alnum(c) || c == '_'; }

// The last word of a text, and the signs, spaces and blanked code after it.
struct Ending {
  std::string_view rest;  // all that is before the word
  std::string_view word;
  std::string_view signs;
};

inline Ending ending_of(std::string_view text) {
  std::size_t end = text.size();
  while (end > 0 && !is_word_part(text[end - 1])) --end;
  std::size_t start = end;
  while (start > 0 && is_word_part(text[start - 1])) --start;
  return {text.substr(0, start), text.substr(start, end - start), text.substr(end)};
}

// All that is before the first word.
inline std::string_view opening_signs(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, is_word_part)};
}

}  // namespace rcg::mentions
