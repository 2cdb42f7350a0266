#include "rcg/support/text.hpp"

#include <utf8proc.h>

#include <charconv>
#include <cstdlib>
#include <memory>
#include <utility>

#include "rcg/support/error.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg {
namespace {

constexpr std::size_t kUsualPieces = 8;

bool is_all_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return is_ascii(c); });
}

std::string map_unicode(std::string_view text, int extra_options) {
  const auto options = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | extra_options;
  utf8proc_uint8_t* mapped = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), static_cast<utf8proc_ssize_t>(text.size()),
                   &mapped, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  if (size < 0) throw Error(utf8proc_errmsg(size));
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

// The size of the first character if it maps to itself and joins nothing before it, as ASCII and Han do; else 0.
std::size_t plain_size(std::string_view text) {
  if (is_ascii(text[0])) return 1;
  const auto first = static_cast<unsigned char>(text[0]);
  return first >= 0xE4 && first <= 0xE9 && text.size() >= 3 ? 3 : 0;
}

// utf8proc is slow, so it sees only the other characters, and the one before them, with which a mark may combine.
std::string map_where_needed(std::string_view text, int extra_options) {
  std::string mapped;
  while (true) {
    std::size_t start = 0;
    std::size_t end = 0;
    while (end < text.size() && plain_size(text.substr(end)) > 0)
      start = std::exchange(end, end + plain_size(text.substr(end)));
    if (end == text.size()) return std::move(mapped.append(text));
    while (end < text.size() && plain_size(text.substr(end)) == 0) ++end;
    mapped.append(text.substr(0, start)).append(map_unicode(text.substr(start, end - start), extra_options));
    text.remove_prefix(end);
  }
}

}  // namespace

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_case(c);
  return lower;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  pieces.reserve(kUsualPieces);
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  if (!text.empty()) words.reserve(kUsualPieces);
  for (text = trim(text); !text.empty(); text = trim(text)) {
    const auto size = static_cast<std::size_t>(std::find_if(text.begin(), text.end(), is_space) - text.begin());
    words.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return words;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string joined;
  for (const auto& piece : pieces) {
    if (&piece != &pieces.front()) joined += separator;
    joined += piece;
  }
  return joined;
}

std::string single_spaced(std::string_view text) {
  std::string spaced;
  for (const std::string_view word : split_words(text)) spaced.append(spaced.empty() ? "" : " ").append(word);
  return spaced;
}

double parse_number(std::string_view text) {
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed);
  return value;
}

std::string normalise_unicode(std::string_view text) {
  return is_all_ascii(text) ? std::string(text) : map_where_needed(text, 0);
}

std::string fold_case(std::string_view text) {
  return is_all_ascii(text) ? ascii_lower(text) : map_where_needed(ascii_lower(text), UTF8PROC_CASEFOLD);
}

}  // namespace rcg
