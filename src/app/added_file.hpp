#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "rcg/repo/file_set.hpp"

namespace rcg::app {

// A file set, with an empty file at `path` if it has nothing there.
class WithAddedFile : public FileSet {
 public:
  WithAddedFile(std::unique_ptr<FileSet> files, const std::string& path)
      : files_(std::move(files)), added_{path, EntryKind::file, blob_id("", files_->object_format())} {}

  ObjectFormat object_format() const override { return files_->object_format(); }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* memo) override {
    Listing listing = files_->list(filter, folder, memo);
    const bool is_below = folder.empty() || added_.path.starts_with(folder + '/');
    if (is_below && filter(added_.path, added_.kind) && !files_->find(added_.path)) {
      listing.entries.insert(std::ranges::lower_bound(listing.entries, added_), added_);
    }
    return listing;
  }

  std::optional<FileEntry> find(const std::string& path) override {
    std::optional<FileEntry> entry = files_->find(path);
    return !entry && path == added_.path ? added_ : entry;
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    return entry == added_ ? "" : files_->read(entry, max_bytes);
  }

 private:
  std::unique_ptr<FileSet> files_;
  FileEntry added_;
};

}  // namespace rcg::app
