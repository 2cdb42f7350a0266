#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rcg {

// In a repository path, "" is the root folder.
inline std::string child_path(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.empty() || name.empty() ? "" : "/").append(name);
}

inline std::string parent_folder(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return std::string(path.substr(0, slash == std::string_view::npos ? 0 : slash));
}

inline bool is_below(std::string_view path, std::string_view folder) {
  return folder.empty() || (path.starts_with(folder) && path.substr(folder.size()).starts_with('/'));
}

// `path` must be below `folder`.
inline std::string path_from(std::string_view folder, std::string_view path) {
  return std::string(path.substr(folder.empty() ? 0 : folder.size() + 1));
}

// The way from `folder` down to `path`, if there is one. Both must be canonical.
inline std::optional<std::string> path_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  const std::filesystem::path relative = path.lexically_relative(folder);
  if (folder.empty() || *relative.begin() == "..") return std::nullopt;
  return relative == "." ? "" : relative.generic_string();
}

}  // namespace rcg
