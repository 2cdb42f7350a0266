#pragma once

#include <map>

#include "rcg/formats/resolve.hpp"

namespace rcg::formats {

// By path. Content that starts with "->" is the target of a symlink.
using Files = std::map<std::string, std::string>;

// An entry's blob is its content.
class MapFiles : public FileSet {
 public:
  explicit MapFiles(Files files) : files_(std::move(files)) {}

  ObjectFormat object_format() const override { return ObjectFormat::sha1; }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* /*memo*/) override {
    Listing listing;
    for (const auto& [path, content] : files_) {
      const FileEntry entry = find(path).value_or(FileEntry{});
      if ((folder.empty() || path.starts_with(folder + "/")) && filter(path, entry.kind))
        listing.entries.push_back(entry);
    }
    return listing;
  }

  std::optional<FileEntry> find(const std::string& path) override {
    if (!files_.contains(path)) return std::nullopt;
    const bool is_link = files_[path].starts_with("->");
    return FileEntry{path, is_link ? EntryKind::symlink : EntryKind::file, files_[path].substr(is_link ? 2 : 0)};
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t /*max_bytes*/) override { return entry.blob; }

 private:
  Files files_;
};

}  // namespace rcg::formats
