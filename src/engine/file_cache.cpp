#include "engine/file_cache.hpp"

#include <cstdint>
#include <utility>

namespace rcg::engine {
namespace {

void complete(store::ParsedFile& file, extract::Extraction extraction) {
  file.statements = std::move(extraction.statements);
  file.origins = std::move(extraction.origins);
  std::ranges::move(extraction.diagnostics, std::back_inserter(file.diagnostics));
}

}  // namespace

void FileCache::start_corpus(const Glossary& glossary) {
  // The last one may have ended in an error.
  queue_.finish();
  previous_files_ = std::exchange(files_, {});
  previous_keys_ = std::exchange(keys_, {});
  std::string fingerprint = config::fingerprint(glossary);
  if (extractor_.valid() && fingerprint == glossary_fingerprint_) return;
  glossary_fingerprint_ = std::move(fingerprint);
  extractor_ = std::async(std::launch::deferred, [glossary] { return extract::Extractor(glossary); });
  previous_keys_.clear();
}

const formats::Header& FileCache::add(std::string_view format, const FileEntry& entry, formats::FileLookup& files) {
  const store::FileKey key = key_of(entry.blob, format);
  keys_[entry.path] = key;
  files_.insert(previous_files_.extract(key));
  if (const auto known = files_.find(key); known != files_.end()) return known->second.file->header;
  std::optional<store::ParsedFile> stored = store_.find_file(key);
  ++(stored ? stats_.files_reused : stats_.files_parsed);
  const auto file = stored ? std::make_shared<store::ParsedFile>(std::move(*stored))
                           : parse(format, files.read(entry), earlier_version_of(entry.path));
  files_[key] = {file, stored.has_value(), stored.has_value()};
  return file->header;
}

void FileCache::finish_corpus(bool keep) {
  queue_.finish();
  for (auto& [key, held] : files_) {
    held.is_whole = true;
    if (keep && !std::exchange(held.is_stored, true)) store_.put_file(key, held.file);
  }
}

store::FileKey FileCache::key_of(std::string blob, std::string_view format) const {
  return {std::move(blob), std::string(format), glossary_fingerprint_};
}

store::ParsedFile FileCache::take(const store::FileKey& key) {
  if (!files_.at(key).is_stored) return parsed(key);
  const std::shared_ptr<store::ParsedFile> file = std::move(files_.extract(key).mapped().file);
  // The store holds on to it until it is written.
  if (file.use_count() > 1) store_.flush();
  return std::move(*file);
}

const formats::Header* FileCache::known_header(const store::FileKey& key) const {
  const auto held = files_.find(key);
  return held == files_.end() ? nullptr : &held->second.file->header;
}

const store::ParsedFile* FileCache::earlier_version_of(const std::string& path) const {
  const auto key = previous_keys_.find(path);
  if (key == previous_keys_.end()) return nullptr;
  for (const auto* files : {&previous_files_, &files_}) {
    const auto held = files->find(key->second);
    if (held != files->end() && held->second.is_whole) return held->second.file.get();
  }
  return nullptr;
}

std::shared_ptr<store::ParsedFile> FileCache::parse(std::string_view format, std::string_view bytes,
                                                    const store::ParsedFile* earlier) {
  if (!std::exchange(has_parsed_, true)) queue_.add(SIZE_MAX, [extractor = extractor_] { extractor.wait(); });
  formats::Document document = formats::parse(format, bytes);
  auto file = std::make_shared<store::ParsedFile>(
      store::ParsedFile{.header = std::move(document.header), .diagnostics = std::move(document.diagnostics)});
  if (earlier != nullptr) {
    // Little is left to read, and less than a thread costs.
    extract::Extraction extraction =
        extractor_.get().extract_again(document.passages, {earlier->statements, earlier->origins});
    stats_.statements_reused += extraction.reused;
    complete(*file, std::move(extraction));
  } else {
    queue_.add(bytes.size(), [file, extractor = extractor_, passages = std::move(document.passages)] {
      complete(*file, extractor.get().extract_again(passages, {}));
    });
  }
  return file;
}

std::optional<std::vector<FileEntry>> FileCache::get(const std::string& tree, const std::string& path) {
  std::optional<std::vector<FileEntry>> entries = subtrees_.get(tree, path);
  if (!entries) {
    entries = store_.get(tree, path);
    if (entries) subtrees_.put(tree, path, *entries);
  }
  ++(entries ? stats_.trees_reused : stats_.trees_read);
  return entries;
}

void FileCache::put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) {
  subtrees_.put(tree, path, entries);
  store_.put(tree, path, entries);
}

}  // namespace rcg::engine
