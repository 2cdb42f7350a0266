#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rcg/engine/engine.hpp"
#include "rcg/extract/extractor.hpp"
#include "rcg/formats/file_lookup.hpp"

namespace rcg::engine {

// Gives a file's statements from memory, from the store, or else by parsing it, when it takes over what it can from the
// last corpus's version of the file; and a tree's rule files from the store.
class FileCache : public SubtreeMemo {
 public:
  FileCache(store::Store& store, Stats& stats) : store_(store), stats_(stats) {}

  // Forgets the files that the last corpus did not use.
  void start_corpus(const Glossary& glossary);
  store::FileKey key_of(std::string blob, std::string_view format) const;
  const store::ParsedFile& parsed(std::string_view format, const FileEntry& entry, formats::FileLookup& files);
  // Hands the store those of this corpus's files that it lacks.
  void store_new_files();
  // Unless it is only a draft, which the store cannot give back.
  void forget(const store::FileKey& key);

  std::optional<std::vector<FileEntry>> get(const std::string& tree, const std::string& path) override;
  void put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) override;

 private:
  struct Held {
    std::shared_ptr<const store::ParsedFile> file;
    bool is_stored = false;
  };

  store::ParsedFile parse(std::string_view format, std::string_view bytes, const extract::Earlier& earlier);
  extract::Earlier earlier_version_of(const std::string& path) const;

  store::Store& store_;
  Stats& stats_;
  std::map<store::FileKey, Held> files_;
  std::map<store::FileKey, Held> previous_files_;
  std::map<std::string, store::FileKey> keys_;  // by path
  std::map<std::string, store::FileKey> previous_keys_;
  Glossary glossary_;
  std::string glossary_fingerprint_;
  std::optional<extract::Extractor> extractor_;  // it reads the vocabulary, so it waits until a file needs it
};

}  // namespace rcg::engine
