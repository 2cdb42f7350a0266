#include "rcg/support/escape.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <utility>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg {
namespace {

bool is_unsafe_to_print(utf8proc_int32_t code) {
  // Emoji and several scripts need the two joiners, which hide and reorder nothing.
  if (code == 0x200C || code == 0x200D) return false;
  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

// Forges find these after backslash escapes are gone, so only a code span disarms them.
bool would_link(std::string_view word) {
  const std::string lower = ascii_lower(word);
  return has_text(lower, "@") || has_text(lower, "#") || has_text(lower, "://") || has_text(lower, "www.") ||
         has_text(lower, "gh-") || std::ranges::count(lower, ':') > 1;
}

// The length of the code span with which `text` starts, or 0.
std::size_t code_span_length(std::string_view text) {
  if (!text.starts_with('`')) return 0;
  const std::size_t close = text.find('`', 1);
  return close == std::string_view::npos || close == 1 ? 0 : close + 1;
}

// Runners skip any white space at the start of a line.
std::size_t margin_of(std::string_view line) {
  std::size_t margin = 0;
  while (margin < line.size()) {
    const Character next = first_character(line.substr(margin));
    if (!is_space(line[margin]) &&
        (!next.is_valid || utf8proc_category(static_cast<utf8proc_int32_t>(next.code)) != UTF8PROC_CATEGORY_ZS))
      break;
    margin += next.size;
  }
  return margin;
}

// As in ##[error], ##vso[task.complete] and ##teamcity[message], which count anywhere in a line.
bool names_a_log_command(std::string_view after_hashes) {
  const auto* end = std::ranges::find_if_not(after_hashes, is_alpha);
  return end != after_hashes.end() && *end == '[';
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto* const plain_end = std::ranges::find_if(text, [](char c) { return c < ' ' || c > '~'; });
    result.append(text.begin(), plain_end);
    text = {plain_end, text.end()};
    if (text.empty()) break;
    const Character next = first_character(text);
    const auto code = static_cast<utf8proc_int32_t>(next.code);
    if (!next.is_valid) {
      result += fmt::format("<{:02X}>", static_cast<unsigned char>(text.front()));
    } else if (is_unsafe_to_print(code)) {
      result += fmt::format("<U+{:04X}>", code);
    } else {
      result += text.substr(0, next.size);
    }
    text.remove_prefix(next.size);
  }
  return result;
}

std::string inert_in_log(std::string_view output) {
  std::string result;
  result.reserve(output.size() + 1);
  for (std::string_view line : split(output, '\n')) {
    if (const std::size_t margin = margin_of(line); line.substr(margin).starts_with("::")) {
      result.append(line.substr(0, margin)).push_back('\\');
      line.remove_prefix(margin);
    }
    for (std::size_t at = line.find("##"); at != std::string_view::npos; at = line.find("##")) {
      const bool is_command = names_a_log_command(line.substr(at + 2));
      result.append(line.substr(0, at + 1)).append(is_command ? "\\u0023" : "");
      line.remove_prefix(at + (is_command ? 2 : 1));
    }
    result.append(line).push_back('\n');
  }
  result.pop_back();
  return result;
}

std::string one_line(std::string_view text) { return printable(single_spaced(text)); }

std::string clipped(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  return std::string(first_bytes(text, bytes)) + "…";
}

std::string markdown_code(std::string_view text) {
  const std::string code = printable(text);
  std::string fence = "`";
  while (has_text(code, fence)) fence += '`';
  const char* padding = code.empty() || fence.size() > 1 ? " " : "";
  return fence + padding + code + padding + fence;
}

std::string markdown_text(std::string_view text) {
  constexpr std::string_view kActive = "\\`*_~[]<&|$";
  const std::string line = one_line(text);
  std::string result;
  std::string code;  // gathered, because two code spans that touch would read as one broken span
  const auto close_code = [&] {
    if (!code.empty()) result += markdown_code(std::exchange(code, {}));
  };
  for (std::string_view rest = line; !rest.empty();) {
    const std::size_t span = code_span_length(rest);
    const std::string_view piece = rest.substr(0, span > 0 ? span : rest[0] == ' ' ? 1 : rest.find_first_of(" `", 1));
    rest.remove_prefix(piece.size());
    if (span > 0) {
      code += piece.substr(1, span - 2);
    } else if (would_link(piece)) {
      code += piece;
    } else {
      close_code();
      for (const char c : piece) {
        if (contains(kActive, c)) result += '\\';
        result += c;
      }
    }
  }
  close_code();
  return result;
}

}  // namespace rcg
