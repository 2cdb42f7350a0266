#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "rcg/support/paths.hpp"
#include "repo/git_backend.hpp"

namespace rcg {

// The index entries below a root, one for each path, with paths relative to that root.
class PathTable {
 public:
  PathTable(std::vector<IndexEntry> entries, const std::string& root) : entries_(std::move(entries)) {
    if (!root.empty()) {
      std::erase_if(entries_, [&](const IndexEntry& entry) { return !is_below(entry.path, root); });
      for (IndexEntry& entry : entries_) entry.path = path_from(root, entry.path);
    }
    const auto by_path = [](const IndexEntry& a, const IndexEntry& b) { return a.path < b.path; };
    const auto same_path = [](const IndexEntry& a, const IndexEntry& b) { return a.path == b.path; };
    // The index comes sorted, and few paths follow it.
    const auto unsorted = std::is_sorted_until(entries_.begin(), entries_.end(), by_path);
    std::stable_sort(unsorted, entries_.end(), by_path);
    std::inplace_merge(entries_.begin(), unsorted, entries_.end(), by_path);
    entries_.erase(std::unique(entries_.begin(), entries_.end(), same_path), entries_.end());
  }

  const IndexEntry* find(const std::string& path) const {
    const auto entry = first_from(path);
    return entry != entries_.end() && entry->path == path ? &*entry : nullptr;
  }

  std::span<const IndexEntry> below(const std::string& folder) const {
    if (folder.empty()) return entries_;
    return {first_from(folder + '/'), first_from(folder + static_cast<char>('/' + 1))};
  }

 private:
  std::vector<IndexEntry>::const_iterator first_from(const std::string& path) const {
    return std::partition_point(entries_.begin(), entries_.end(),
                                [&](const IndexEntry& entry) { return entry.path < path; });
  }

  std::vector<IndexEntry> entries_;
};

inline FileEntry file_entry_of(const IndexEntry& entry) {
  return {entry.path, entry.kind, entry.kind == EntryKind::submodule ? "" : entry.id};
}

}  // namespace rcg
