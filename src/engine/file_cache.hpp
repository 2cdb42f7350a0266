#pragma once

#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/work_queue.hpp"
#include "rcg/engine/engine.hpp"
#include "rcg/extract/extractor.hpp"
#include "rcg/formats/file_lookup.hpp"

namespace rcg::engine {

// Gives a file's statements, and a tree's rule files, from memory or from the store. Any other file it parses, and
// takes over what it can from the last corpus's version of it.
class FileCache : public SubtreeMemo {
 public:
  FileCache(store::Store& store, Stats& stats) : store_(store), stats_(stats) {}

  // Forgets the files that the last corpus did not use.
  void start_corpus(const Glossary& glossary);
  // Makes the file one of this corpus's. Its statements may still be under way.
  const formats::Header& add(std::string_view format, const FileEntry& entry, formats::FileLookup& files);
  // Waits for the statements of all. With `keep`, it hands the store those that it lacks.
  void finish_corpus(bool keep);

  store::FileKey key_of(std::string blob, std::string_view format) const;
  // Of a finished corpus.
  const store::ParsedFile& parsed(const store::FileKey& key) const { return *files_.at(key).file; }
  // The same, which it then forgets, unless that is only a draft, which the store cannot give back.
  store::ParsedFile take(const store::FileKey& key);
  // Null unless the file is in memory.
  const formats::Header* known_header(const store::FileKey& key) const;
  SubtreeMemo& known_subtrees() { return subtrees_; }

  std::optional<std::vector<FileEntry>> get(const std::string& tree, const std::string& path) override;
  void put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) override;

 private:
  struct Held {
    std::shared_ptr<store::ParsedFile> file;
    bool is_stored = false;
    bool is_whole = false;  // until then, only its header may be read
  };

  std::shared_ptr<store::ParsedFile> parse(std::string_view format, std::string_view bytes,
                                           const store::ParsedFile* earlier);
  const store::ParsedFile* earlier_version_of(const std::string& path) const;

  store::Store& store_;
  Stats& stats_;
  std::map<store::FileKey, Held> files_;
  std::map<store::FileKey, Held> previous_files_;
  std::map<std::string, store::FileKey> keys_;  // by path
  std::map<std::string, store::FileKey> previous_keys_;
  SubtreeMap subtrees_;
  std::string glossary_fingerprint_;
  std::shared_future<extract::Extractor> extractor_;  // it reads the vocabulary, so it waits until a file needs it
  bool has_parsed_ = false;                           // the first file has another core read the vocabulary meanwhile
  WorkQueue queue_;
};

}  // namespace rcg::engine
