#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/diagnostic.hpp"

namespace rcg {

enum class ObjectFormat { sha1, sha256 };

// The store keeps these numbers: add only at the end.
enum class EntryKind { file, symlink, folder, submodule };

struct FileEntry {
  std::string path;  // "a/b.md", relative to the root of its file set
  EntryKind kind = EntryKind::file;
  std::string blob;  // in hex, as git would compute it; empty for a folder or submodule

  auto operator<=>(const FileEntry&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(path, kind, blob);
  }
};

struct Listing {
  std::vector<FileEntry> entries;       // files and symlinks, sorted by path
  std::vector<Diagnostic> diagnostics;  // codes: unmerged_file, unreadable_path, submodule_skipped
};

// Asked about files, symlinks and submodules. A submodule that passes is reported, not listed.
// It must have no side effects: it may be asked twice about a path, or about one that is gone.
using EntryFilter = std::function<bool(std::string_view path, EntryKind kind)>;

// Remembers what one filter found below a tree. Whoever implements it must key it by that filter too.
// `path` is where the tree sits ("" for the root); the entries have their full paths, and are often none.
class SubtreeMemo {
 public:
  virtual ~SubtreeMemo() = default;
  virtual std::optional<std::vector<FileEntry>> get(const std::string& tree, const std::string& path) = 0;
  virtual void put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) = 0;
};

// The files of a revision, the index, a work tree, a plain folder or an overlay. Symlinks are data: none is followed on
// disk. Not thread-safe. A set may outlive the Repository that made it.
class FileSet {
 public:
  virtual ~FileSet() = default;

  virtual ObjectFormat object_format() const = 0;

  // What passes `filter` below `folder`, a path without symlinks. Only a revision's set uses the memo.
  virtual Listing list(const EntryFilter& filter, const std::string& folder = "", SubtreeMemo* memo = nullptr) = 0;

  // The entry at exactly this path. A path through a symlink, or with "." or "..", names nothing.
  virtual std::optional<FileEntry> find(const std::string& path) = 0;

  // The bytes that hash to `entry.blob` (a symlink's are its target), or nothing if there are more than `max_bytes`.
  // Throws Error if they cannot be had, as in a partial clone that is offline.
  virtual std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) = 0;

  // The files of a work tree that the index lacks.
  virtual std::vector<std::string> untracked() { return {}; }
};

// rcg loads no larger file.
inline constexpr std::size_t kLargestLoadedFile = std::size_t{16} << 20U;

}  // namespace rcg
