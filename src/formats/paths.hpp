#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "rcg/support/text.hpp"

namespace rcg::formats {

inline std::string_view name_of_file(std::string_view path) { return path.substr(path.rfind('/') + 1); }

inline std::string folder_of(std::string_view path) {
  const auto slash = path.rfind('/');
  return std::string(slash == std::string_view::npos ? "" : path.substr(0, slash));
}

inline std::string in_folder(std::string_view folder, std::string_view path) {
  return std::string(folder).append(folder.empty() ? "" : "/").append(path);
}

// In lower case, with its dot; "" if there is none.
inline std::string extension_of(std::string_view path) {
  const auto name = name_of_file(path);
  const auto dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? "" : ascii_lower(name.substr(dot));
}

inline bool is_prose_file(std::string_view path) {
  constexpr std::string_view extensions[] = {".md", ".mdc", ".mdx", ".markdown", ".txt"};
  return contains(extensions, extension_of(path));
}

inline bool is_data_file(std::string_view path) {
  constexpr std::string_view extensions[] = {".yaml", ".yml", ".json"};
  return contains(extensions, extension_of(path));
}

}  // namespace rcg::formats
