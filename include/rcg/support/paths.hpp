#pragma once

#include <string>
#include <string_view>

#include "rcg/support/text.hpp"

// Paths as git writes them: with '/', and "" for the root folder.
namespace rcg {

inline std::string_view name_of_file(std::string_view path) { return path.substr(path.rfind('/') + 1); }

inline std::string folder_of(std::string_view path) {
  const auto slash = path.rfind('/');
  return std::string(slash == std::string_view::npos ? "" : path.substr(0, slash));
}

inline std::string in_folder(std::string_view folder, std::string_view path) {
  return std::string(folder).append(folder.empty() ? "" : "/").append(path);
}

inline bool is_below(std::string_view path, std::string_view folder) {
  return folder.empty() || (path.starts_with(folder) && path.substr(folder.size()).starts_with('/'));
}

// `path` must be below `folder`.
inline std::string path_from(std::string_view folder, std::string_view path) {
  return std::string(path.substr(folder.empty() ? 0 : folder.size() + 1));
}

// In lower case, with its dot; "" if there is none.
inline std::string extension_of(std::string_view path) {
  const auto name = name_of_file(path);
  const auto dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? "" : ascii_lower(name.substr(dot));
}

}  // namespace rcg
