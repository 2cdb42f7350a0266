#include "rcg/config/input.hpp"

#include <charconv>
#include <numeric>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::config {
namespace {

std::string with_each_replaced(std::string_view text, std::string_view part, char replacement) {
  std::string result;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part)) {
    result.append(text.substr(0, at)).push_back(replacement);
    text.remove_prefix(at + part.size());
  }
  return result.append(text);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    auto diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const auto above = row[j];
      row[j] = std::min({above + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)});
      diagonal = above;
    }
  }
  return row.back();
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  while (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  std::string text = with_each_replaced(with_each_replaced(bytes, "\r\n", '\n'), "\u00a0", ' ');
  std::ranges::replace(text, '\r', '\n');
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (!is_utf8(line)) throw InputError(number, "this is not UTF-8 text; save the file as UTF-8");
    if (contains(line, '\0')) throw InputError(number, "this line holds a NUL byte; save the file as plain UTF-8 text");
  }
  return text;
}

std::string plain_key(std::string_view key) {
  auto plain = ascii_lower(key);
  std::erase_if(plain, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return plain;
}

std::string_view nearest(std::string_view word, const std::vector<std::string_view>& known) {
  const auto plain = plain_key(word);
  std::string_view best;
  auto least = std::max<std::size_t>(2, plain.size() / 3) + 1;
  for (const auto candidate : known) {
    if (const auto distance = edit_distance(plain, plain_key(candidate)); distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::optional<bool> to_bool(std::string_view text) {
  const auto word = ascii_lower(trim(text));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

std::optional<int> to_int(std::string_view text) {
  text = trim(text);
  if (text.ends_with(".0")) text.remove_suffix(2);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace rcg::config
