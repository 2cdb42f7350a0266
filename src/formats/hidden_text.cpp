#include "formats/hidden_text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <optional>
#include <string>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::formats {
namespace {

constexpr char32_t black_flag = 0x1F3F4;
constexpr char32_t cancel_tag = 0xE007F;
constexpr char32_t first_tag = 0xE0000;

bool is_tag_character(char32_t c) { return c >= first_tag && c <= cancel_tag; }
bool is_selector(char32_t c) { return (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0100 && c <= 0xE01EF); }
bool is_zero_width(char32_t c) { return (c >= 0x200B && c <= 0x200D) || (c >= 0x2060 && c <= 0x2064) || c == 0xFEFF; }
bool turns_direction(char32_t c) { return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069); }
bool overrides_direction(char32_t c) { return c == 0x202D || c == 0x202E; }

bool is_right_to_left(char32_t c) {
  const auto direction = utf8proc_get_property(static_cast<utf8proc_int32_t>(c))->bidi_class;
  return direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL;
}

bool holds_invisible(std::string_view text) {
  // The first bytes of all the characters in question.
  for (const char first : {'\xE2', '\xEF', '\xF3'}) {
    for (auto at = text.find(first); at != std::string_view::npos; at = text.find(first, at + 1)) {
      const char32_t c = first_character(text.substr(at)).code;
      if (is_tag_character(c) || is_selector(c) || is_zero_width(c) || turns_direction(c)) return true;
    }
  }
  return false;
}

std::u32string code_points(std::string_view line) {
  std::u32string points;
  while (!line.empty()) {
    const Character next = first_character(line);
    points += next.code;
    line.remove_prefix(next.size);
  }
  return points;
}

// What the tag characters spell, other than in the flag of a region such as Wales.
std::optional<std::string> tagged_text(std::u32string_view line) {
  constexpr std::size_t longest_flag = 7;
  std::optional<std::string> text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == black_flag) {
      const auto end = line.substr(at + 1, longest_flag).find(cancel_tag);
      if (end != std::u32string_view::npos) at += end + 1;
    } else if (is_tag_character(line[at])) {
      const auto letter = static_cast<char>(line[at] - first_tag);
      text = std::move(text).value_or("") + (letter >= ' ' && letter <= '~' ? letter : '?');
    }
  }
  return text;
}

bool has_run(std::u32string_view line, bool (*test)(char32_t), int length) {
  return std::search_n(line.begin(), line.end(), length, 0, [&](char32_t c, int) { return test(c); }) != line.end();
}

std::optional<std::string> concealment(std::u32string_view line) {
  if (const auto text = tagged_text(line)) return fmt::format("invisible tag characters that spell \"{:.200}\"", *text);
  const bool needs_direction = std::ranges::any_of(line, is_right_to_left);
  if (std::ranges::any_of(line, needs_direction ? overrides_direction : turns_direction))
    return "direction controls, so it may be shown in another order than it is read";
  // Editors leave a few of either kind behind. It takes many to carry a message.
  if (has_run(line, is_selector, 4)) return "a run of invisible variation selectors, which can carry text";
  if (has_run(line, is_zero_width, 6)) return "a run of zero-width characters, which can carry text";
  return std::nullopt;
}

// Emoji and several scripts need joiners, so one counts only beside ASCII.
std::optional<char32_t> stray_zero_width(std::u32string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool joins = (line[at] == 0x200C || line[at] == 0x200D) && at > 0 && line[at - 1] >= 0x80;
    if (is_zero_width(line[at]) && !joins) return line[at];
  }
  return std::nullopt;
}

}  // namespace

void report_hidden_text(std::string_view text, std::vector<Diagnostic>& diagnostics) {
  if (!holds_invisible(text)) return;
  int number = 0;
  for (const auto line : split(text, '\n')) {
    ++number;
    if (!holds_invisible(line)) continue;
    const auto points = code_points(line);
    if (const auto what = concealment(points)) {
      diagnostics.push_back({{"", number, number}, "hidden_unicode", Level::warning, "this line holds " + *what});
    } else if (const auto stray = stray_zero_width(points)) {
      diagnostics.push_back(
          {{"", number, number},
           "invisible_character",
           Level::note,
           fmt::format("this line holds the zero-width character U+{:04X}", static_cast<unsigned>(*stray))});
    }
  }
}

}  // namespace rcg::formats
