#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/support/pattern.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::mentions {

// A row of data/mentions.txt.
inline const std::vector<std::string_view>& words(std::string_view section, std::string_view row) {
  static const vocabulary::Table table = vocabulary::table("mentions");
  return table[section].items(row);
}

// Matches one of a row's words in any case, but not inside a longer word or a path.
inline std::string any_word(std::string_view section, std::string_view row) {
  std::vector<std::string_view> spelled;
  std::vector<std::string_view> signs;
  for (const std::string_view word : words(section, row)) (is_alpha(word.front()) ? spelled : signs).push_back(word);
  return R"((?i:(?<![\w/.-]))" + Pattern::any_of(spelled) + R"((?![\w/-]|\.\w))" +
         (signs.empty() ? "" : "|" + Pattern::any_of(signs)) + ")";
}

}  // namespace rcg::mentions
