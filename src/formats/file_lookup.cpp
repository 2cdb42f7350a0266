#include <utility>

#include "rcg/config/limits.hpp"
#include "rcg/formats/file_lookup.hpp"
#include "rcg/formats/resolve.hpp"

namespace rcg::formats {

FileLookup::FileLookup(FileSet& files, SubtreeMemo* memo, std::string only_file)
    : files_(files), memo_(memo), only_file_(std::move(only_file)) {}

std::vector<FileEntry> FileLookup::candidates() {
  if (!only_file_.empty()) return below("", [](std::string_view) { return true; });
  return take(files_.list([](std::string_view path, EntryKind) { return is_candidate(path); }, "", memo_));
}

std::optional<FileEntry> FileLookup::find(const std::string& path) {
  std::optional<FileEntry> entry = files_.find(path);
  if (entry && entry->kind != EntryKind::file && entry->kind != EntryKind::symlink) entry.reset();
  return entry;
}

bool FileLookup::is_submodule(const std::string& path) {
  const std::optional<FileEntry> entry = files_.find(path);
  return entry && entry->kind == EntryKind::submodule;
}

std::vector<FileEntry> FileLookup::below(const std::string& folder,
                                         const std::function<bool(std::string_view)>& wanted) {
  if (only_file_.empty())
    return take(files_.list([&](std::string_view path, EntryKind) { return wanted(path); }, folder));
  const auto entry = wanted(only_file_) ? find(only_file_) : std::nullopt;
  return entry ? std::vector{*entry} : std::vector<FileEntry>();
}

std::string FileLookup::read(const FileEntry& entry) {
  if (auto bytes = files_.read(entry, kLargestLoadedFile)) return *std::move(bytes);
  return std::string(config::largest_file + 1, ' ');
}

std::vector<FileEntry> FileLookup::take(Listing listing) {
  diagnostics_.insert(diagnostics_.end(), listing.diagnostics.begin(), listing.diagnostics.end());
  return std::move(listing.entries);
}

}  // namespace rcg::formats
