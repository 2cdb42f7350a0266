#include <algorithm>

#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"
#include "repo/disk.hpp"
#include "repo/git_file_sets.hpp"
#include "repo/listing.hpp"
#include "repo/path_table.hpp"

namespace rcg {
namespace {

// A larger file is hashed as it is on disk. No agent reads one, and converting it would take it all into memory.
constexpr std::size_t max_converted_bytes = std::size_t{16} << 20U;

std::string with_lf_line_ends(std::string_view bytes) {
  std::string converted;
  converted.reserve(bytes.size());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (!bytes.substr(i).starts_with("\r\n")) converted += bytes[i];
  }
  return converted;
}

class WorkTreeFiles final : public FileSet {
 public:
  WorkTreeFiles(std::shared_ptr<GitBackend> backend, const std::filesystem::path& top, std::string root,
                std::future<Untracked> untracked)
      : backend_(std::move(backend)),
        disk_(top),
        root_(std::move(root)),
        index_(backend_->index()),
        untracked_(untracked.share()) {}

  ObjectFormat object_format() const override { return backend_->object_format(); }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* /*memo*/) override {
    Listing listing;
    for (const IndexEntry& known : table().below(folder)) {
      try {
        if (!passes(known, filter)) continue;
        const std::optional<FileEntry> entry = current_entry(known);
        if (!entry) continue;
        listing.entries.push_back(*entry);
        if (known.unmerged) listing.diagnostics.push_back(unmerged_file(known.path, "and was read as it is on disk"));
      } catch (const UnreadablePath& failure) {
        if (filter(known.path, known.kind)) listing.diagnostics.push_back(unreadable_path(known.path, failure.what()));
      }
    }
    for (const std::string& path : untracked_.get().unreadable_folders) {
      if (is_below(path, root_) && is_below(path_from(root_, path), folder))
        listing.diagnostics.push_back(unreadable_path(path_from(root_, path), "cannot list this folder"));
    }
    return finish_listing(std::move(listing));
  }

  std::optional<FileEntry> find(const std::string& path) override {
    if (path.empty()) return std::nullopt;
    if (const IndexEntry* known = table().find(path)) {
      if (std::optional<FileEntry> entry = current_entry(*known)) return entry;
    }
    const std::span<const IndexEntry> below = table().below(path);
    const auto is_present = [&](const IndexEntry& known) { return current_kind(known).has_value(); };
    if (std::none_of(below.begin(), below.end(), is_present)) return std::nullopt;
    return FileEntry{path, EntryKind::folder};
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    const IndexEntry* known = table().find(entry.path);
    const bool is_stored = known != nullptr && known->id == entry.blob && !known->intent_to_add;
    if (is_stored) return read_stored(entry, max_bytes);

    // The limit applies after conversion, so that a file gets the same verdict here as in a commit.
    std::optional<std::string> bytes = disk_.read(full_path(entry.path), std::max(max_bytes, max_converted_bytes));
    if (!bytes) return std::nullopt;
    if (blob_id(*bytes, object_format()) != entry.blob) bytes = with_lf_line_ends(*bytes);
    if (blob_id(*bytes, object_format()) != entry.blob) throw_changed_while_reading(entry.path);
    return bytes->size() <= max_bytes ? bytes : std::nullopt;
  }

  std::vector<std::string> untracked() override {
    std::vector<std::string> paths;
    for (const IndexEntry& known : table().below("")) {
      if (known.id.empty()) paths.push_back(known.path);
    }
    return paths;
  }

 private:
  // Waits for git. Untracked paths join the table without an id.
  const PathTable& table() {
    if (table_) return *table_;
    for (const std::string& path : untracked_.get().paths)
      index_.push_back(path.ends_with('/') ? IndexEntry{folder_of(path), EntryKind::submodule} : IndexEntry{path});
    return table_.emplace(std::move(index_), root_);
  }

  // To read and hash the file is quicker than to inflate its blob.
  std::optional<std::string> read_stored(const FileEntry& entry, std::size_t max_bytes) {
    try {
      std::optional<std::string> bytes = disk_.read(full_path(entry.path), max_bytes);
      if (bytes && blob_id(*bytes, object_format()) == entry.blob) return bytes;
    } catch (const Error&) {
      // It is outside a sparse checkout, or has just gone.
    }
    return backend_->read(entry.blob, "blob", max_bytes);
  }

  std::string full_path(const std::string& path) const { return in_folder(root_, path); }

  // Asks the filter before the disk, as most paths are of no interest whatever their kind.
  bool passes(const IndexEntry& known, const EntryFilter& filter) {
    if (!filter(known.path, EntryKind::file) && !filter(known.path, EntryKind::symlink) &&
        known.kind != EntryKind::submodule) {
      return false;
    }
    const std::optional<EntryKind> kind = current_kind(known);
    return kind && filter(known.path, *kind);
  }

  std::optional<EntryKind> current_kind(const IndexEntry& known) {
    const std::optional<EntryKind> kind = disk_.kind(full_path(known.path));
    if (!kind) return known.skip_worktree ? std::optional(known.kind) : std::nullopt;
    if (kind == EntryKind::folder) return known.kind == EntryKind::submodule ? std::optional(known.kind) : std::nullopt;
    // With core.symlinks off, a link is checked out as a file that holds its target.
    if (kind == EntryKind::file && known.kind == EntryKind::symlink &&
        disk_.id_of(full_path(known.path), object_format()) == known.id) {
      return EntryKind::symlink;
    }
    return kind;
  }

  std::optional<FileEntry> current_entry(const IndexEntry& known) {
    const std::optional<EntryKind> kind = current_kind(known);
    if (!kind) return std::nullopt;
    const std::string path = full_path(known.path);
    if (kind == EntryKind::submodule || (known.skip_worktree && !disk_.kind(path))) return file_entry_of(known);
    return FileEntry{known.path, *kind,
                     kind == EntryKind::file ? id_for_commit(path, known.id) : disk_.id_of(path, object_format())};
  }

  // The id that git would store, provided that read() can supply the bytes for it.
  std::string id_for_commit(const std::string& path, const std::string& staged_id) {
    const std::optional<std::string> bytes = disk_.read(path, max_converted_bytes);
    if (!bytes) return disk_.id_of(path, object_format());
    std::string plain_id = blob_id(*bytes, object_format());
    if (plain_id == staged_id || (staged_id.empty() && !has_text(*bytes, "\r\n"))) return plain_id;
    std::string converted_id = backend_->converted_id(path, *bytes);
    if (converted_id == staged_id || converted_id == blob_id(with_lf_line_ends(*bytes), object_format())) {
      return converted_id;
    }
    return plain_id;
  }

  std::shared_ptr<GitBackend> backend_;
  Disk disk_;
  std::string root_;
  std::vector<IndexEntry> index_;  // until it moves into the table
  std::shared_future<Untracked> untracked_;
  std::optional<PathTable> table_;
};

}  // namespace

std::unique_ptr<FileSet> work_tree_file_set(std::shared_ptr<GitBackend> backend, const std::filesystem::path& top,
                                            const std::string& root, std::future<Untracked> untracked) {
  return std::make_unique<WorkTreeFiles>(std::move(backend), top, root, std::move(untracked));
}

}  // namespace rcg
