#include "rcg/support/utf8.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <iterator>

namespace rcg {

Character first_character(std::string_view text) {
  if (!text.empty() && is_ascii(text[0])) return {static_cast<char32_t>(text[0]), 1, true};
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  return size > 0 ? Character{static_cast<char32_t>(code), static_cast<std::size_t>(size), true} : Character{};
}

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    bytes = {std::ranges::find_if(bytes, [](char c) { return !is_ascii(c); }), bytes.end()};
    if (bytes.empty()) break;
    const Character next = first_character(bytes);
    if (!next.is_valid) return false;
    bytes.remove_prefix(next.size);
  }
  return true;
}

int count_code_points(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, [](char c) { return !is_continuation(c); }));
}

std::string_view first_bytes(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && bytes < text.size() && is_continuation(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

}  // namespace rcg
