#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "rcg/support/error.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"
#include "repo/git_file_sets.hpp"
#include "repo/listing.hpp"
#include "repo/object_id.hpp"

namespace rcg {
namespace {

// No file system takes a longer path, and the limit bounds the recursion.
constexpr std::size_t max_folder_bytes = 4096;

class TreeFiles final : public FileSet {
 public:
  TreeFiles(std::shared_ptr<GitBackend> backend, std::string tree)
      : backend_(std::move(backend)), tree_(std::move(tree)) {}

  ObjectFormat object_format() const override { return backend_->object_format(); }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* memo) override {
    const std::optional<std::string> tree = subtree(folder);
    return tree ? finish_listing({collect(*tree, folder, filter, memo)}) : Listing{};
  }

  std::optional<FileEntry> find(const std::string& path) override {
    const TreeEntry* const entry = descend(path);
    if (entry == nullptr) return std::nullopt;
    const bool has_blob = entry->kind == EntryKind::file || entry->kind == EntryKind::symlink;
    return FileEntry{path, entry->kind, has_blob ? entry->id : ""};
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    return backend_->read(entry.blob, "blob", max_bytes);
  }

  std::optional<std::string> subtree(const std::string& folder) {
    if (folder.empty()) return tree_;
    const TreeEntry* const entry = descend(folder);
    if (entry == nullptr || entry->kind != EntryKind::folder) return std::nullopt;
    return entry->id;
  }

 private:
  // Sorted by name.
  const std::vector<TreeEntry>& entries_of(const std::string& tree) {
    if (const auto known = visited_.find(tree); known != visited_.end()) return known->second;
    std::vector<TreeEntry> entries = read_tree(*backend_, tree);
    // Git's order differs only around a folder whose name starts another's.
    if (!std::ranges::is_sorted(entries, {}, &TreeEntry::name)) std::ranges::stable_sort(entries, {}, &TreeEntry::name);
    return visited_.emplace(tree, std::move(entries)).first->second;
  }

  const TreeEntry* descend(const std::string& path) {
    const TreeEntry* current = nullptr;
    for (const std::string_view name : split(path, '/')) {
      if (current != nullptr && current->kind != EntryKind::folder) return nullptr;
      const std::vector<TreeEntry>& entries = entries_of(current != nullptr ? current->id : tree_);
      const auto entry = std::ranges::partition_point(entries, [&](const TreeEntry& each) { return each.name < name; });
      if (entry == entries.end() || entry->name != name) return nullptr;
      current = &*entry;
    }
    return current;
  }

  std::vector<FileEntry> collect(const std::string& tree, const std::string& folder, const EntryFilter& filter,
                                 SubtreeMemo* memo) {
    if (folder.size() > max_folder_bytes) throw Error(fmt::format("folders are nested too deeply at tree {}", tree));
    if (auto remembered = memo != nullptr ? memo->get(tree, folder) : std::nullopt) return std::move(*remembered);
    std::vector<FileEntry> found;
    const std::string entries = backend_->read_whole(tree, "tree");
    std::string path = in_folder(folder, "");
    const std::size_t name_start = path.size();
    for (std::string_view rest = entries; !rest.empty();) {
      const StoredEntry entry = first_entry_of(rest, tree);
      rest.remove_prefix(entry.bytes.size());
      path.erase(name_start).append(entry.name);
      if (entry.kind == EntryKind::folder) {
        std::ranges::move(collect(hex_id(entry.raw_id), path, filter, memo), std::back_inserter(found));
      } else if (filter(path, entry.kind)) {
        found.push_back({path, entry.kind, entry.kind == EntryKind::submodule ? "" : hex_id(entry.raw_id)});
      }
    }
    if (memo != nullptr) memo->put(tree, folder, found);
    return found;
  }

  std::shared_ptr<GitBackend> backend_;
  std::string tree_;
  std::unordered_map<std::string, std::vector<TreeEntry>> visited_;
};

}  // namespace

std::unique_ptr<FileSet> tree_file_set(std::shared_ptr<GitBackend> backend, const std::string& tree,
                                       const std::string& root) {
  const std::optional<std::string> subtree = TreeFiles(backend, tree).subtree(root);
  if (!subtree) return no_files(backend->object_format());
  return std::make_unique<TreeFiles>(std::move(backend), *subtree);
}

}  // namespace rcg
