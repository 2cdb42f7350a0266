#include <fmt/format.h>

#include "rcg/support/paths.hpp"
#include "repo/disk.hpp"
#include "repo/listing.hpp"

namespace rcg {
namespace {

class FolderFiles final : public FileSet {
 public:
  explicit FolderFiles(const std::filesystem::path& folder) : disk_(folder) {}

  ObjectFormat object_format() const override { return ObjectFormat::sha1; }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* /*memo*/) override {
    Listing listing;
    collect(folder, filter, listing);
    return finish_listing(std::move(listing));
  }

  std::optional<FileEntry> find(const std::string& path) override {
    const std::optional<EntryKind> kind = disk_.kind(path);
    if (!kind) return std::nullopt;
    return FileEntry{path, *kind, kind == EntryKind::folder ? "" : disk_.id_of(path, object_format())};
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    std::optional<std::string> bytes = disk_.read(entry.path, max_bytes);
    if (bytes && blob_id(*bytes, object_format()) != entry.blob) throw_changed_while_reading(entry.path);
    return bytes;
  }

 private:
  void collect(const std::string& folder, const EntryFilter& filter, Listing& listing) {
    for (const Disk::Name& each : disk_.names_in(folder)) {
      const std::string path = in_folder(folder, each.name);
      std::optional<EntryKind> kind;
      try {
        kind = disk_.kind(path);
        if (kind == EntryKind::folder) {
          collect(path, filter, listing);
        } else if (kind && filter(path, *kind)) {
          listing.entries.push_back({path, *kind, disk_.id_of(path, object_format())});
        }
      } catch (const UnreadablePath& failure) {
        if (kind || filter(path, EntryKind::file)) listing.diagnostics.push_back(unreadable_path(path, failure.what()));
      }
    }
  }

  Disk disk_;
};

}  // namespace

std::unique_ptr<FileSet> folder_files(const std::filesystem::path& folder) {
  std::error_code failure;
  if (!std::filesystem::is_directory(folder, failure)) {
    throw Error(fmt::format("cannot open '{}': {}", folder.string(), failure ? failure.message() : "not a folder"));
  }
  return std::make_unique<FolderFiles>(std::filesystem::canonical(folder));
}

}  // namespace rcg
