#include "rcg/config/input.hpp"

#include <utf8proc.h>

#include <charconv>

#include "rcg/support/text.hpp"

namespace rcg::config {

std::string decode_text(std::string_view bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  while (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    utf8proc_int32_t character = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                       static_cast<utf8proc_ssize_t>(bytes.size()), &character);
    if (size <= 0 || character == 0) {
      throw InputError(1 + static_cast<int>(std::count(text.begin(), text.end(), '\n')),
                       size > 0 ? "this line holds a NUL byte; save the file as plain UTF-8 text"
                                : "this is not UTF-8 text; save the file as UTF-8");
    }
    if (character == U'\u00a0') {
      text += ' ';
    } else if (character != '\r') {
      text += bytes.substr(0, static_cast<std::size_t>(size));
    } else if (!bytes.starts_with("\r\n")) {
      text += '\n';
    }
    bytes.remove_prefix(static_cast<std::size_t>(size));
  }
  return text;
}

std::string plain_key(std::string_view key) {
  auto plain = ascii_lower(key);
  std::erase_if(plain, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return plain;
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
