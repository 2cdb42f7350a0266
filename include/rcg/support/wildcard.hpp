#pragma once

#include <string_view>

#include "rcg/support/text.hpp"

namespace rcg {

// Whether `text` fits `pattern`, in which `*` is any text at all. If `text` is itself a pattern, yes means that
// `pattern` takes in all that it does.
inline bool fits_wildcards(std::string_view pattern, std::string_view text) {
  const auto first = pattern.find('*');
  if (first == std::string_view::npos) return pattern == text;
  if (!text.starts_with(pattern.substr(0, first))) return false;
  text.remove_prefix(first);
  const auto last = pattern.rfind('*');
  if (!text.ends_with(pattern.substr(last + 1))) return false;
  text.remove_suffix(pattern.size() - last - 1);
  for (auto star = first; star != last; star = pattern.find('*', star + 1)) {
    const auto piece = pattern.substr(star + 1, pattern.find('*', star + 1) - star - 1);
    const auto at = text.find(piece);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + piece.size());
  }
  return true;
}

template <class Patterns>
bool fits_any(const Patterns& patterns, std::string_view text) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) { return fits_wildcards(pattern, text); });
}

}  // namespace rcg
