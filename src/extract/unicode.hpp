#pragma once

#include <utf8proc.h>

#include <string_view>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::extract {

enum class Script { other, latin, han, hiragana, katakana, hangul, unsupported };

// `other` is anything but a letter.
inline Script script_of(char32_t code) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_MC) return Script::other;
  if (code < 0x370 || (code >= 0x1E00 && code <= 0x1EFF)) return Script::latin;
  if (code >= 0x3040 && code <= 0x309F) return Script::hiragana;
  if (code >= 0x30A0 && code <= 0x30FF) return Script::katakana;
  if ((code >= 0x3400 && code <= 0x9FFF) || code == 0x3005) return Script::han;
  if (code >= 0xAC00 && code <= 0xD7AF) return Script::hangul;
  return category == UTF8PROC_CATEGORY_MN ? Script::other : Script::unsupported;
}

// Of the first character.
inline Script script_of(std::string_view text) {
  if (text.empty()) return Script::other;
  if (is_ascii(text.front())) return is_alpha(text.front()) ? Script::latin : Script::other;
  return script_of(first_character(text).code);
}

// Whether the script runs its words together.
constexpr bool is_unspaced(Script script) {
  return script == Script::han || script == Script::hiragana || script == Script::katakana || script == Script::hangul;
}

}  // namespace rcg::extract
