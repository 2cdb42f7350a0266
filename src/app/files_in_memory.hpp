#pragma once

#include <map>
#include <string>

#include "rcg/repo/file_set.hpp"

namespace rcg::app {

class FilesInMemory : public FileSet {
 public:
  // `texts`, by path, must outlive this object.
  explicit FilesInMemory(const std::map<std::string, std::string>& texts) : texts_(texts) {}

  ObjectFormat object_format() const override { return ObjectFormat::sha1; }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* /*memo*/) override {
    Listing listing;
    for (const auto& file : texts_) {
      const bool is_below = folder.empty() || file.first.starts_with(folder + '/');
      if (is_below && filter(file.first, EntryKind::file)) listing.entries.push_back(*find(file.first));
    }
    return listing;
  }

  std::optional<FileEntry> find(const std::string& path) override {
    if (texts_.contains(path)) return FileEntry{path, EntryKind::file, blob_id(texts_.at(path), object_format())};
    const auto below = texts_.lower_bound(path + '/');
    if (below != texts_.end() && below->first.starts_with(path + '/')) return FileEntry{path, EntryKind::folder};
    return std::nullopt;
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    const std::string& text = texts_.at(entry.path);
    return text.size() <= max_bytes ? std::optional(text) : std::nullopt;
  }

 private:
  const std::map<std::string, std::string>& texts_;
};

}  // namespace rcg::app
