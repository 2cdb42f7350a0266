#include "repo/disk.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <fstream>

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
void read_in_chunks(const fs::path& top, const std::string& path, std::uintmax_t size, Consumer consume) {
  std::ifstream stream(top / path, std::ios::binary);
  if (!stream) throw_unreadable(path, std::strerror(errno));
  std::array<char, 65536> chunk;
  while (size > 0) {
    const std::size_t count = std::min<std::uintmax_t>(size, chunk.size());
    if (!stream.read(chunk.data(), static_cast<std::streamsize>(count))) throw_changed_while_reading(path);
    consume(std::string_view(chunk.data(), count));
    size -= count;
  }
}

}  // namespace

std::optional<EntryKind> Disk::kind(const std::string& path) {
  const std::string_view name = name_of_file(path);
  if (name.empty() || name == "." || name == ".." || name == ".git" || path.starts_with('/') ||
      name.find('\0') != std::string::npos || path.size() > PATH_MAX || !is_real_folder(folder_of(path))) {
    return std::nullopt;
  }
  std::error_code failure;
  switch (fs::symlink_status(top_ / path, failure).type()) {
    case fs::file_type::not_found:
      return std::nullopt;
    case fs::file_type::regular:
      return EntryKind::file;
    case fs::file_type::symlink:
      return EntryKind::symlink;
    case fs::file_type::directory:
      return EntryKind::folder;
    default:
      if (failure == std::errc::filename_too_long) return std::nullopt;
      throw_unreadable(path, failure ? failure.message() : "it is not a regular file");
  }
}

std::vector<std::string> Disk::names_in(const std::string& folder) {
  std::vector<std::string> names;
  if (!is_real_folder(folder)) return names;
  on_disk(folder, [&] {
    for (const fs::directory_entry& entry : fs::directory_iterator(top_ / folder)) {
      names.push_back(entry.path().filename());
    }
  });
  return names;
}

std::optional<std::string> Disk::read(const std::string& path, std::size_t max_bytes) {
  return on_disk(path, [&]() -> std::optional<std::string> {
    if (is_link_rather_than_file(path)) {
      std::string target = fs::read_symlink(top_ / path);
      if (target.size() > max_bytes) return std::nullopt;
      return target;
    }
    const std::uintmax_t size = fs::file_size(top_ / path);
    if (size > max_bytes) return std::nullopt;
    std::string bytes;
    read_in_chunks(top_, path, size, [&](std::string_view chunk) { bytes += chunk; });
    return bytes;
  });
}

std::string Disk::id_of(const std::string& path, ObjectFormat format) {
  return on_disk(path, [&] {
    if (is_link_rather_than_file(path)) return blob_id(fs::read_symlink(top_ / path).string(), format);
    const std::uintmax_t size = fs::file_size(top_ / path);
    ObjectHasher hasher(format, "blob", size);
    read_in_chunks(top_, path, size, [&](std::string_view chunk) { hasher.add(chunk); });
    return hasher.finish();
  });
}

bool Disk::is_real_folder(const std::string& path) {
  if (path.empty()) return true;
  if (const auto known = real_folders_.find(path); known != real_folders_.end()) return known->second;
  const bool is_real = kind(path) == EntryKind::folder;
  real_folders_.emplace(path, is_real);
  return is_real;
}

bool Disk::is_link_rather_than_file(const std::string& path) {
  const std::optional<EntryKind> found = kind(path);
  if (found != EntryKind::file && found != EntryKind::symlink) throw_unreadable(path, "there is no such file");
  return found == EntryKind::symlink;
}

void throw_changed_while_reading(const std::string& path) {
  throw Error(fmt::format("'{}' changed while rcg was reading it: run rcg again", path));
}

}  // namespace rcg
