#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "rcg/repo/file_set.hpp"
#include "rcg/support/error.hpp"

namespace rcg {

class UnreadablePath : public Error {
 public:
  using Error::Error;
};

// What is below one folder on disk. No path leads through a symlink, out of the folder or into a ".git".
class Disk {
 public:
  struct Name {
    std::string name;
    bool is_folder = false;
  };

  explicit Disk(const std::filesystem::path& top) : top_(top / "") {}

  // Nothing if the path is absent. Throws UnreadablePath for a device, pipe or socket, as all methods do on I/O errors.
  std::optional<EntryKind> kind(const std::string& path);
  // Of a symlink, not of its target.
  std::optional<struct stat> status(const std::string& path);
  std::vector<Name> names_in(const std::string& folder);
  // A file's content or a symlink's target; nothing if it is too large.
  std::optional<std::string> read(const std::string& path, std::size_t max_bytes);
  // Takes constant memory.
  std::string id_of(const std::string& path, ObjectFormat format);

 private:
  bool is_real_folder(const std::string& path);
  struct stat status_of_file_or_link(const std::string& path);
  std::string target_of(const std::string& path) const;

  std::string top_;  // ends in a slash
  std::unordered_map<std::string, bool> real_folders_;
};

// Results are cached by blob id, so bytes that do not match theirs must never be used.
[[noreturn]] void throw_changed_while_reading(const std::string& path);

}  // namespace rcg
