#include <utility>

#include "engine/file_cache.hpp"

namespace rcg::engine {

void FileCache::start_corpus(const Glossary& glossary) {
  previous_files_ = std::exchange(files_, {});
  previous_keys_ = std::exchange(keys_, {});
  std::string fingerprint = config::fingerprint(glossary);
  if (fingerprint == glossary_fingerprint_) return;
  glossary_ = glossary;
  glossary_fingerprint_ = std::move(fingerprint);
  extractor_.reset();
  previous_keys_.clear();
}

store::FileKey FileCache::key_of(std::string blob, std::string_view format) const {
  return {std::move(blob), std::string(format), glossary_fingerprint_};
}

const store::ParsedFile& FileCache::parsed(std::string_view format, const FileEntry& entry,
                                           formats::FileLookup& files) {
  const store::FileKey key = key_of(entry.blob, format);
  keys_[entry.path] = key;
  files_.insert(previous_files_.extract(key));
  if (const auto known = files_.find(key); known != files_.end()) return *known->second.file;
  std::optional<store::ParsedFile> stored = store_.find_file(key);
  ++(stored ? stats_.files_reused : stats_.files_parsed);
  const auto file = std::make_shared<const store::ParsedFile>(
      stored ? std::move(*stored) : parse(format, files.read(entry), earlier_version_of(entry.path)));
  files_[key] = {file, stored.has_value()};
  return *file;
}

void FileCache::store_new_files() {
  for (auto& [key, held] : files_) {
    if (!std::exchange(held.is_stored, true)) store_.put_file(key, held.file);
  }
}

void FileCache::forget(const store::FileKey& key) {
  if (const auto held = files_.find(key); held != files_.end() && held->second.is_stored) files_.erase(held);
}

extract::Earlier FileCache::earlier_version_of(const std::string& path) const {
  const auto key = previous_keys_.find(path);
  if (key == previous_keys_.end()) return {};
  for (const auto* files : {&previous_files_, &files_}) {
    if (const auto held = files->find(key->second); held != files->end())
      return {held->second.file->statements, held->second.file->origins};
  }
  return {};
}

store::ParsedFile FileCache::parse(std::string_view format, std::string_view bytes, const extract::Earlier& earlier) {
  formats::Document document = formats::parse(format, bytes);
  if (!extractor_) extractor_.emplace(glossary_);
  extract::Extraction extraction = extractor_->extract_again(document.passages, earlier);
  stats_.statements_reused += extraction.reused;
  document.diagnostics.insert(document.diagnostics.end(), extraction.diagnostics.begin(), extraction.diagnostics.end());
  return {std::move(document.header), std::move(extraction.statements), std::move(document.diagnostics),
          std::move(extraction.origins)};
}

std::optional<std::vector<FileEntry>> FileCache::get(const std::string& tree, const std::string& path) {
  std::optional<std::vector<FileEntry>> entries = store_.get(tree, path);
  ++(entries ? stats_.trees_reused : stats_.trees_read);
  return entries;
}

void FileCache::put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) {
  store_.put(tree, path, entries);
}

}  // namespace rcg::engine
