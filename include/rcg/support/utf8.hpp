#pragma once

#include <cstddef>
#include <string_view>

namespace rcg {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
// Whether the byte is within a character, after its first.
constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80; }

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
// At most `bytes` of `text`, cut between characters.
std::string_view first_bytes(std::string_view text, std::size_t bytes);

}  // namespace rcg
