#pragma once

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>
#include <string_view>

#include "rcg/config/limits.hpp"

namespace rcg::formats {

// Throws config::InputError.
inline toml::table parse_toml(std::string_view text) {
  // toml++ limits the nesting of brackets, but recurses once for each part of a dotted key.
  constexpr std::ptrdiff_t most_dots = 4000;
  if (std::ranges::count(text, '.') > most_dots) throw config::LimitError(0, "it holds more than 4,000 dots");
  toml::parse_result parsed = toml::parse(text);
  if (!parsed) throw config::InputError(static_cast<int>(parsed.error().source().begin.line), "it is not valid TOML");
  return std::move(parsed).table();
}

}  // namespace rcg::formats
