#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "formats/name_words.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::formats {

// Where the last item of the row `kind` of data/pointers.txt ends among the words of `text`; 0 if none is there.
inline std::size_t last_pointer_word(std::string_view text, std::string_view kind) {
  static const auto table = vocabulary::table("pointers");
  const std::string words = " " + join(words_of_name(text), " ") + " ";
  std::size_t end = 0;
  for (const std::string_view item : table["words"].items(kind)) {
    const auto at = is_alpha(item.front()) ? words.rfind(" " + std::string(item) + " ") : words.rfind(item);
    if (at != std::string::npos) end = std::max(end, at + item.size());
  }
  return end;
}

inline bool has_pointer_word(std::string_view text, std::string_view kind) { return last_pointer_word(text, kind) > 0; }

}  // namespace rcg::formats
