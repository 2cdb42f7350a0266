#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "formats/name_words.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::formats {

// Whether a word of `name` is in the row `kind` of data/policies.txt.
inline bool has_policy_word(std::string_view name, std::string_view kind) {
  const auto& table = vocabulary::table("policies");
  const auto& known = table["words"].items(kind);
  return std::ranges::any_of(words_of_name(name), [&](const std::string& word) { return contains(known, word); });
}

inline bool names_an_agent(std::string_view name) {
  return has_policy_word(name, "agent") && !has_policy_word(name, "other agent");
}

}  // namespace rcg::formats
