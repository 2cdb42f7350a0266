#include "repo/disk.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstring>

#include "rcg/process/descriptor.hpp"
#include "rcg/support/paths.hpp"
#include "repo/object_id.hpp"

namespace rcg {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_unreadable(const std::string& path, std::string_view reason) {
  throw UnreadablePath(fmt::format("cannot read '{}': {}", path, reason));
}

// Reports the file system's failures under the path that the user knows.
template <class Action>
auto on_disk(const std::string& path, Action action) {
  try {
    return action();
  } catch (const fs::filesystem_error& failure) {
    throw_unreadable(path, failure.code().message());
  }
}

template <class Consumer>
void read_in_chunks(const std::string& top, const std::string& path, std::uintmax_t size, Consumer consume) {
  const Descriptor file(open((top + path).c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) throw_unreadable(path, std::strerror(errno));
  std::array<char, 65536> chunk;
  while (size > 0) {
    const ssize_t count = ::read(file.get(), chunk.data(), std::min<std::uintmax_t>(size, chunk.size()));
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) throw_changed_while_reading(path);
    consume(std::string_view(chunk.data(), static_cast<std::size_t>(count)));
    size -= static_cast<std::size_t>(count);
  }
}

}  // namespace

std::optional<struct stat> Disk::status(const std::string& path) {
  const std::string_view name = name_of_file(path);
  if (name.empty() || name == "." || name == ".." || name == ".git" || path.starts_with('/') ||
      name.find('\0') != std::string::npos || path.size() > PATH_MAX || !is_real_folder(folder_of(path))) {
    return std::nullopt;
  }
  struct stat found {};
  if (lstat((top_ + path).c_str(), &found) != 0) {
    if (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG) return std::nullopt;
    throw_unreadable(path, std::strerror(errno));
  }
  if (!S_ISREG(found.st_mode) && !S_ISLNK(found.st_mode) && !S_ISDIR(found.st_mode))
    throw_unreadable(path, "it is not a regular file");
  return found;
}

std::optional<EntryKind> Disk::kind(const std::string& path) {
  const std::optional<struct stat> found = status(path);
  return found ? std::optional(kind_of_mode(found->st_mode)) : std::nullopt;
}

std::vector<Disk::Name> Disk::names_in(const std::string& folder) {
  std::vector<Name> names;
  if (!is_real_folder(folder)) return names;
  on_disk(folder, [&] {
    std::error_code unknown;
    for (const fs::directory_entry& entry : fs::directory_iterator(top_ + folder)) {
      names.push_back({entry.path().filename(), !entry.is_symlink(unknown) && entry.is_directory(unknown)});
    }
  });
  return names;
}

std::optional<std::string> Disk::read(const std::string& path, std::size_t max_bytes) {
  const struct stat file = status_of_file_or_link(path);
  const auto size = static_cast<std::uintmax_t>(file.st_size);
  if (size > max_bytes) return std::nullopt;
  if (S_ISLNK(file.st_mode)) return target_of(path);
  std::string bytes;
  bytes.reserve(size);
  read_in_chunks(top_, path, size, [&](std::string_view chunk) { bytes += chunk; });
  return bytes;
}

std::string Disk::id_of(const std::string& path, ObjectFormat format) {
  const struct stat file = status_of_file_or_link(path);
  if (S_ISLNK(file.st_mode)) return blob_id(target_of(path), format);
  const auto size = static_cast<std::uintmax_t>(file.st_size);
  ObjectHasher hasher(format, "blob", size);
  read_in_chunks(top_, path, size, [&](std::string_view chunk) { hasher.add(chunk); });
  return hasher.finish();
}

bool Disk::is_real_folder(const std::string& path) {
  if (path.empty()) return true;
  if (const auto known = real_folders_.find(path); known != real_folders_.end()) return known->second;
  const bool is_real = kind(path) == EntryKind::folder;
  real_folders_.emplace(path, is_real);
  return is_real;
}

struct stat Disk::status_of_file_or_link(const std::string& path) {
  const std::optional<struct stat> found = status(path);
  if (!found || S_ISDIR(found->st_mode)) throw_unreadable(path, "there is no such file");
  return *found;
}

std::string Disk::target_of(const std::string& path) const {
  return on_disk(path, [&] { return fs::read_symlink(top_ + path).string(); });
}

void throw_changed_while_reading(const std::string& path) {
  throw Error(fmt::format("'{}' changed while rcg was reading it: run rcg again", path));
}

}  // namespace rcg
