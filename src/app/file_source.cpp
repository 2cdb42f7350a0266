#include "app/file_source.hpp"

#include <utility>

#include "rcg/config/limits.hpp"

namespace rcg::app {
namespace {

formats::Entry for_formats(const FileEntry& entry) {
  return {entry.path, entry.kind == EntryKind::symlink ? formats::EntryKind::symlink : formats::EntryKind::file,
          entry.blob};
}

FileEntry for_repo(const formats::Entry& entry) {
  return {entry.path, entry.kind == formats::EntryKind::symlink ? EntryKind::symlink : EntryKind::file, entry.blob};
}

}  // namespace

FileSource::FileSource(FileSet& files, SubtreeMemo& memo, std::string only_file)
    : files_(files), memo_(memo), only_file_(std::move(only_file)) {}

std::vector<formats::Entry> FileSource::candidates() {
  if (candidates_) return *candidates_;
  if (only_file_.empty()) {
    const auto filter = [](std::string_view path, EntryKind) { return formats::is_candidate(path); };
    return candidates_.emplace(take(files_.list(filter, "", &memo_)));
  }
  std::vector<std::string> paths{only_file_};
  paths.insert(paths.end(), std::begin(config::config_paths), std::end(config::config_paths));
  paths.insert(paths.end(), std::begin(config::glossary_paths), std::end(config::glossary_paths));
  std::vector<formats::Entry>& entries = candidates_.emplace();
  for (const std::string& path : paths) {
    if (const auto entry = find(path)) entries.push_back(*entry);
  }
  return entries;
}

std::optional<formats::Entry> FileSource::find(const std::string& path) {
  const std::optional<FileEntry> entry = files_.find(path);
  if (!entry || entry->kind == EntryKind::folder || entry->kind == EntryKind::submodule) return std::nullopt;
  return for_formats(*entry);
}

std::vector<formats::Entry> FileSource::below(const std::string& folder,
                                              const std::function<bool(std::string_view)>& wanted) {
  if (only_file_.empty())
    return take(files_.list([&](std::string_view path, EntryKind) { return wanted(path); }, folder));
  const auto entry = wanted(only_file_) ? find(only_file_) : std::nullopt;
  return entry ? std::vector{*entry} : std::vector<formats::Entry>();
}

std::string FileSource::read(const formats::Entry& entry) {
  if (auto bytes = files_.read(for_repo(entry), kLargestFileMiB << 20U)) return *std::move(bytes);
  return std::string(config::largest_file + 1, ' ');
}

std::string FileSource::corpus_tree(const std::vector<formats::Entry>& entries) const {
  std::vector<FileEntry> files;
  files.reserve(entries.size());
  for (const formats::Entry& entry : entries) files.push_back(for_repo(entry));
  return corpus_tree_id(std::move(files), files_.object_format());
}

std::vector<formats::Entry> FileSource::take(const Listing& listing) {
  diagnostics_.insert(diagnostics_.end(), listing.diagnostics.begin(), listing.diagnostics.end());
  std::vector<formats::Entry> entries;
  entries.reserve(listing.entries.size());
  for (const FileEntry& entry : listing.entries) entries.push_back(for_formats(entry));
  return entries;
}

}  // namespace rcg::app
