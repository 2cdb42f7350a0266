#include "lsp/disk_watch.hpp"

#include <algorithm>

namespace rcg::lsp {
namespace {

class WatchedFiles final : public FileSet {
 public:
  WatchedFiles(std::shared_ptr<FileSet> files, std::filesystem::path root, DiskWatch& watch)
      : files_(std::move(files)), root_(std::move(root)), watch_(watch) {}

  ObjectFormat object_format() const override { return files_->object_format(); }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* memo) override {
    if (!folder.empty()) watch_.add_folder(root_ / folder);
    // The filter is asked before a file is read, so no later write can be missed.
    const auto noting = [&](std::string_view path, EntryKind kind) {
      if (!filter(path, kind)) return false;
      watch_.add(root_ / path);
      watch_.add_folder((root_ / path).parent_path());
      return true;
    };
    return files_->list(noting, folder, memo);
  }

  std::optional<FileEntry> find(const std::string& path) override {
    watch_.add(root_ / path);
    return files_->find(path);
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    return files_->read(entry, max_bytes);
  }

  std::vector<std::string> untracked() override { return files_->untracked(); }

 private:
  std::shared_ptr<FileSet> files_;
  std::filesystem::path root_;
  DiskWatch& watch_;
};

}  // namespace

std::shared_ptr<FileSet> DiskWatch::watching(std::shared_ptr<FileSet> files, const std::filesystem::path& root) {
  return std::make_shared<WatchedFiles>(std::move(files), root, *this);
}

void DiskWatch::add(const std::filesystem::path& path) {
  if (!has(path)) stamps_.emplace(path.native(), stamp_of(path.native()));
}

bool DiskWatch::sees_change() const {
  return std::ranges::any_of(stamps_, [](const auto& known) { return stamp_of(known.first) != known.second; });
}

DiskWatch::Stamp DiskWatch::stamp_of(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error == std::errc::is_a_directory && !path.ends_with('/')) return {};
  return {std::filesystem::last_write_time(path, error), size};
}

}  // namespace rcg::lsp
