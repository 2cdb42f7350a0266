#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace rcg {

// The way from `folder` down to `path`, if there is one. Both must be canonical.
inline std::optional<std::string> path_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  const std::filesystem::path relative = path.lexically_relative(folder);
  if (folder.empty() || *relative.begin() == "..") return std::nullopt;
  return relative == "." ? "" : relative.generic_string();
}

}  // namespace rcg
