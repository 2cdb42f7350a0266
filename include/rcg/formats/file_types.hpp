#pragma once

#include <string_view>

#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {

inline bool is_prose_file(std::string_view path) {
  constexpr std::string_view extensions[] = {".md", ".mdc", ".mdx", ".markdown", ".txt"};
  return contains(extensions, extension_of(path));
}

inline bool is_data_file(std::string_view path) {
  constexpr std::string_view extensions[] = {".yaml", ".yml", ".json"};
  return contains(extensions, extension_of(path));
}

}  // namespace rcg::formats
