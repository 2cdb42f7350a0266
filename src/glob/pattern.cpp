#include "glob/pattern.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <optional>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::glob {
namespace {

constexpr char32_t last_character = 0x10FFFF;
// Paths need not be UTF-8. A stray byte is kept as this plus its value, which no character is.
constexpr char32_t stray_byte = 0xDC00;

std::u32string to_characters(std::string_view text) {
  std::u32string characters;
  characters.reserve(text.size());
  while (!text.empty()) {
    const Character next = first_character(text);
    characters += next.is_valid ? next.code : stray_byte + static_cast<unsigned char>(text.front());
    text.remove_prefix(next.size);
  }
  return characters;
}

std::vector<CharRange> complement(std::vector<CharRange> ranges) {
  std::sort(ranges.begin(), ranges.end(), [](CharRange a, CharRange b) { return a.first < b.first; });
  std::vector<CharRange> gaps;
  char32_t next = 1;
  for (const auto range : ranges) {
    if (range.first > next) gaps.push_back({next, range.first - 1});
    next = std::max<char32_t>(next, range.last + 1);
  }
  if (next <= last_character) gaps.push_back({next, last_character});
  return gaps;
}

Atom any_character(bool star) { return {star, {{1, '/' - 1}, {'/' + 1, last_character}}}; }
Atom only(char32_t character) { return {false, {}, CharRange{character, character}}; }

// Reads the class that opens at `at`, and moves `at` to its `]`. Nothing if there is no `]`.
std::optional<Atom> read_class(std::u32string_view text, std::size_t& at) {
  auto i = at + 1;
  const bool negated = i < text.size() && (text[i] == '!' || text[i] == '^');
  if (negated) ++i;
  const auto take = [&] {
    if (text[i] == '\\' && i + 1 < text.size()) ++i;
    return text[i++];
  };
  std::vector<CharRange> ranges;
  for (const auto start = i; i < text.size() && (text[i] != ']' || i == start);) {
    CharRange range;
    range.first = range.last = take();
    if (i + 1 < text.size() && text[i] == '-' && text[i + 1] != ']') {
      ++i;
      range.last = take();
    }
    if (range.first <= range.last) ranges.push_back(range);
  }
  if (i >= text.size()) return std::nullopt;
  at = i;
  auto excluded = negated ? ranges : complement(ranges);
  excluded.push_back({'/', '/'});
  return Atom{false, complement(excluded)};
}

Segment parse_segment(std::string_view written) {
  Segment segment{written == "**", {}};
  const auto text = to_characters(written);
  segment.atoms.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '*') {
      if (segment.atoms.empty() || !segment.atoms.back().star) segment.atoms.push_back(any_character(true));
    } else if (text[i] == '?') {
      segment.atoms.push_back(any_character(false));
    } else if (text[i] == '[') {
      segment.atoms.push_back(read_class(text, i).value_or(only('[')));
    } else {
      if (text[i] == '\\' && i + 1 < text.size()) ++i;
      segment.atoms.push_back(only(text[i]));
    }
  }
  return segment;
}

}  // namespace

Pattern parse_pattern(std::string_view text) {
  Pattern pattern;
  const auto pieces = split(text, '/');
  pattern.reserve(pieces.size() + 1);
  for (const auto piece : pieces) {
    const bool repeats_star = piece == "**" && !pattern.empty() && pattern.back().star;
    if (!piece.empty() && !repeats_star) pattern.push_back(parse_segment(piece));
  }
  if (!pattern.empty() && pattern.back().star) pattern.push_back(parse_segment("*"));
  return pattern;
}

Pattern literal_pattern(std::string_view path) {
  Pattern pattern;
  for (const auto piece : split(path, '/')) {
    if (piece.empty()) continue;
    auto& atoms = pattern.emplace_back().atoms;
    atoms.reserve(piece.size());
    for (const auto character : to_characters(piece)) atoms.push_back(only(character));
  }
  return pattern;
}

std::string to_utf8(std::u32string_view text) {
  std::string bytes;
  for (const auto character : text) {
    if (character >= stray_byte && character <= stray_byte + 0xFF) {
      bytes += static_cast<char>(character - stray_byte);
      continue;
    }
    std::array<utf8proc_uint8_t, 4> buffer{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), buffer.data());
    bytes.append(buffer.begin(), buffer.begin() + size);
  }
  return bytes;
}

}  // namespace rcg::glob
