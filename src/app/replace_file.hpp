#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string_view>

#include "rcg/support/error.hpp"

namespace rcg::app {

// No reader sees half a file, and a symlink at `file` is replaced, not followed.
inline void replace_file(const std::filesystem::path& file, std::string_view bytes,
                         std::filesystem::perms added = std::filesystem::perms::none) {
  namespace fs = std::filesystem;
  const fs::path draft = fmt::format("{}.{}.tmp", file.string(), getpid());
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (!error && !(std::ofstream(draft, std::ios::binary) << bytes).flush())
    error.assign(errno, std::generic_category());
  if (!error) fs::permissions(draft, added, fs::perm_options::add, error);
  if (!error) fs::rename(draft, file, error);
  if (!error) return;
  const std::string cause = error.message();
  fs::remove(draft, error);
  throw Error(fmt::format("cannot write {}: {}", file.string(), cause));
}

}  // namespace rcg::app
