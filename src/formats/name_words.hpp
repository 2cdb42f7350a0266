#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::formats {

// The words of "forcePush", "force_push" or "Git::ForcePush", with one space between them.
inline std::string spaced_words(std::string_view name) {
  std::string spaced;
  spaced.reserve(name.size());
  char last = ' ';
  for (const char c : name) {
    const char next = is_alnum(c) || !is_ascii(c) ? c : ' ';
    const bool starts_word = next != ' ' && (last == ' ' || (is_upper(next) && is_lower(last)));
    if (starts_word && !spaced.empty()) spaced += ' ';
    if (next != ' ') spaced += next;
    last = next;
  }
  return spaced;
}

// In lower case.
inline std::vector<std::string> words_of_name(std::string_view name) {
  const std::string spaced = ascii_lower(spaced_words(name));
  const auto words = split_words(spaced);
  return {words.begin(), words.end()};
}

}  // namespace rcg::formats
