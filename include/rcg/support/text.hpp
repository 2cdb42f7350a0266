#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace rcg {

// These ignore the locale, which must not change rcg's output.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_alpha(char c) { return is_upper(c) || is_lower(c); }
constexpr bool is_alnum(char c) { return is_alpha(c) || is_digit(c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char lower_case(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

std::string ascii_lower(std::string_view text);
std::string_view trim(std::string_view text);

// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
// Trimmed, with each run of white space as one space.
std::string single_spaced(std::string_view text);

// The decimal number that `text` starts with, or 0.
double parse_number(std::string_view text);

// Unicode compatibility form without invisible characters: no-break spaces and full-width letters become plain.
// `text` must be valid UTF-8.
std::string normalise_unicode(std::string_view text);
// The same, with case folded.
std::string fold_case(std::string_view text);

inline bool has_text(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

template <class Range, class Value>
bool contains(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

}  // namespace rcg
