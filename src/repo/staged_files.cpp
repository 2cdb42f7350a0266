#include "repo/git_file_sets.hpp"
#include "repo/listing.hpp"
#include "repo/path_table.hpp"

namespace rcg {
namespace {

std::vector<IndexEntry> without_intent_to_add(std::vector<IndexEntry> entries) {
  std::erase_if(entries, [](const IndexEntry& entry) { return entry.intent_to_add; });
  return entries;
}

class StagedFiles final : public FileSet {
 public:
  StagedFiles(std::shared_ptr<GitBackend> backend, const std::string& root)
      : backend_(std::move(backend)), table_(without_intent_to_add(backend_->index()), root) {}

  ObjectFormat object_format() const override { return backend_->object_format(); }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* /*memo*/) override {
    Listing listing;
    for (const IndexEntry& entry : table_.below(folder)) {
      if (!filter(entry.path, entry.kind)) continue;
      if (entry.unmerged) {
        listing.diagnostics.push_back(unmerged_file(entry.path, "so it was left out: resolve it and run `git add`"));
      } else {
        listing.entries.push_back(file_entry_of(entry));
      }
    }
    return finish_listing(std::move(listing));
  }

  std::optional<FileEntry> find(const std::string& path) override {
    if (const IndexEntry* entry = table_.find(path); entry != nullptr && !entry->unmerged) return file_entry_of(*entry);
    if (path.empty() || table_.below(path).empty()) return std::nullopt;
    return FileEntry{path, EntryKind::folder};
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    return backend_->read(entry.blob, "blob", max_bytes);
  }

 private:
  std::shared_ptr<GitBackend> backend_;
  PathTable table_;
};

}  // namespace

std::unique_ptr<FileSet> staged_file_set(std::shared_ptr<GitBackend> backend, const std::string& root) {
  return std::make_unique<StagedFiles>(std::move(backend), root);
}

}  // namespace rcg
