#pragma once

#include <filesystem>
#include <optional>

#include "rcg/process/process.hpp"

namespace rcg {

inline std::optional<std::filesystem::path> user_cache_folder() {
  if (const std::filesystem::path cache = env_value("XDG_CACHE_HOME").value_or(""); cache.is_absolute()) return cache;
  if (const auto home = env_value("HOME")) return std::filesystem::path(*home) / ".cache";
  return std::nullopt;
}

}  // namespace rcg
