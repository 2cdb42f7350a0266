#include "app/project_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <iterator>

#include "rcg/support/error.hpp"

namespace rcg::app {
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

std::optional<std::string> read_project_file(const std::filesystem::path& root, const std::string& path) {
  const std::filesystem::path file = without_symlinks(root, path);
  if (!std::filesystem::exists(file)) return std::nullopt;
  std::ifstream stream;
  if (std::filesystem::is_regular_file(file)) stream.open(file, std::ios::binary);
  if (!stream.is_open()) throw Error("cannot read " + path);
  return std::string(std::istreambuf_iterator<char>(stream), {});
}

void write_project_file(const std::filesystem::path& root, const std::string& path, std::string_view bytes) {
  const std::filesystem::path file = without_symlinks(root, path);
  const std::filesystem::path draft = without_symlinks(root, fmt::format("{}.{}.tmp", path, getpid()));
  std::error_code error;
  std::filesystem::create_directories(file.parent_path(), error);
  std::ofstream stream(draft, std::ios::binary);
  stream << bytes;
  stream.close();
  if (!stream && !error) error.assign(errno, std::generic_category());
  if (!error) std::filesystem::rename(draft, file, error);
  if (!error) return;
  const std::string cause = error.message();
  std::filesystem::remove(draft, error);
  throw Error(fmt::format("cannot write {}: {}", path, cause));
}

}  // namespace rcg::app
