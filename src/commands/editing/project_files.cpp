#include "commands/editing/project_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <iterator>

#include "rcg/process/uninterrupted.hpp"
#include "rcg/support/error.hpp"

namespace rcg::commands {
namespace {

std::filesystem::path without_symlinks(std::filesystem::path reached, const std::string& path) {
  for (const std::filesystem::path& name : std::filesystem::path(path)) {
    reached /= name;
    if (std::filesystem::is_symlink(reached))
      throw Error(fmt::format("cannot use {}: {} is a symlink", path, name.string()));
  }
  return reached;
}

}  // namespace

void replace_file(const std::filesystem::path& file, std::string_view bytes, std::filesystem::perms added) {
  namespace fs = std::filesystem;
  const fs::path draft = fmt::format("{}.{}.tmp", file.string(), getpid());
  const Uninterrupted uninterrupted;
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  // A repository could hold a symlink of the draft's name.
  if (!error) fs::remove(draft, error);
  if (!error && !(std::ofstream(draft, std::ios::binary) << bytes).flush())
    error.assign(errno, std::generic_category());
  if (!error) fs::permissions(draft, fs::status(fs::exists(file) ? file : draft).permissions() | added, error);
  if (!error) fs::rename(draft, file, error);
  if (!error) return;
  const std::string cause = error.message();
  fs::remove(draft, error);
  throw Error(fmt::format("cannot write {}: {}", file.string(), cause));
}

std::string folder_in_project(const std::string& folder) {
  const std::filesystem::path plain = (std::filesystem::path(folder) / "").lexically_normal().parent_path();
  if (plain.empty() || plain.is_absolute() || *plain.begin() == "..") {
    throw Error(fmt::format("'{}' must be a folder below the corpus root, such as docs/decisions", folder));
  }
  return plain.generic_string();
}

std::optional<std::string> read_project_file(const std::filesystem::path& root, const std::string& path) {
  const std::filesystem::path file = without_symlinks(root, path);
  if (!std::filesystem::exists(file)) return std::nullopt;
  std::ifstream stream;
  if (std::filesystem::is_regular_file(file)) stream.open(file, std::ios::binary);
  if (!stream.is_open()) throw Error("cannot read " + path);
  return std::string(std::istreambuf_iterator<char>(stream), {});
}

void write_project_file(const std::filesystem::path& root, const std::string& path, std::string_view bytes) {
  replace_file(without_symlinks(root, path), bytes);
}

}  // namespace rcg::commands
