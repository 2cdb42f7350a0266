#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/support/text.hpp"

namespace rcg::formats {

// The lower-case words of "forcePush", "force_push" or "Git::ForcePush".
inline std::vector<std::string> words_of_name(std::string_view name) {
  std::string spaced;
  for (const char c : name) {
    if (is_upper(c) && !spaced.empty() && is_lower(spaced.back())) spaced += ' ';
    spaced += is_alnum(c) || static_cast<unsigned char>(c) >= 0x80 ? c : ' ';
  }
  spaced = ascii_lower(spaced);
  const auto words = split_words(spaced);
  return {words.begin(), words.end()};
}

}  // namespace rcg::formats
