#include <algorithm>
#include <utility>

#include "rcg/repo/file_set.hpp"
#include "rcg/support/paths.hpp"

namespace rcg {
namespace {

class Overlay final : public FileSet {
 public:
  Overlay(std::shared_ptr<FileSet> below, FileChanges changes)
      : below_(std::move(below)), changes_(std::move(changes)) {
    for (const auto& [path, bytes] : changes_) {
      if (bytes) entries_[path] = {path, EntryKind::file, blob_id(*bytes, below_->object_format())};
    }
  }

  ObjectFormat object_format() const override { return below_->object_format(); }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* memo) override {
    Listing listing = below_->list(filter, folder, memo);
    std::erase_if(listing.entries, [&](const FileEntry& entry) { return changes_.contains(entry.path); });
    std::erase_if(listing.diagnostics,
                  [&](const Diagnostic& problem) { return changes_.contains(problem.place.file); });
    for (const auto& [path, entry] : entries_) {
      if (is_below(path, folder) && filter(path, entry.kind)) listing.entries.push_back(entry);
    }
    std::ranges::sort(listing.entries);
    return listing;
  }

  std::optional<FileEntry> find(const std::string& path) override {
    if (changes_.contains(path)) return entries_.contains(path) ? std::optional(entries_.at(path)) : std::nullopt;
    if (auto entry = below_->find(path)) return entry;
    const auto inside = entries_.lower_bound(path + '/');
    if (inside == entries_.end() || !is_below(inside->first, path)) return std::nullopt;
    return FileEntry{path, EntryKind::folder};
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    const auto change = changes_.find(entry.path);
    if (change == changes_.end()) return below_->read(entry, max_bytes);
    const std::optional<std::string>& bytes = change->second;
    return bytes && bytes->size() <= max_bytes ? bytes : std::nullopt;
  }

  // The index lacks what is only in memory, too.
  std::vector<std::string> untracked() override {
    std::vector<std::string> paths = below_->untracked();
    for (const auto& [path, bytes] : changes_) paths.push_back(path);
    return paths;
  }

 private:
  std::shared_ptr<FileSet> below_;
  FileChanges changes_;
  std::map<std::string, FileEntry> entries_;  // of the changes that delete nothing
};

}  // namespace

std::unique_ptr<FileSet> overlay(std::shared_ptr<FileSet> files, const FileChanges& changes) {
  return std::make_unique<Overlay>(std::move(files), changes);
}

}  // namespace rcg
