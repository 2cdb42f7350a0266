#pragma once

#include <string_view>

// A file that `--with` brings in is named SOURCE://PATH. No path of a repository holds "//", so none can pass for one.
namespace rcg {

inline constexpr std::string_view kAfterSource = "://";
inline constexpr std::string_view kHomeSource = "home";

inline bool is_outside(std::string_view path) { return path.find(kAfterSource) != std::string_view::npos; }

// Whether it is one of the user's own global files.
inline bool is_global(std::string_view path) {
  return is_outside(path) && path.substr(0, path.find(kAfterSource)) == kHomeSource;
}

}  // namespace rcg
