#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "app/file_source.hpp"
#include "app/llm_extractor.hpp"
#include "rcg/app/workspace.hpp"
#include "rcg/extract/extractor.hpp"
#include "rcg/store/store.hpp"

namespace rcg::app {

// Gives a rule, as extracted from a blob, the path and the scope that it has in a corpus.
void place_in(const RuleFile& file, Statement& rule);

// Takes a set of files through discovery, parsing, extraction and detection, doing only what the store lacks.
class Analyser : private SubtreeMemo {
 public:
  struct Input {
    FileSet& files;
    std::string only_file;
    BadSettings bad_settings = BadSettings::fail;
    const Commit* commit = nullptr;
    std::string root;  // of `files` within the commit
  };

  Analyser(const std::optional<std::filesystem::path>& store_file, const Overrides& overrides);

  report::Assessment assess(const Input& input, std::string label);

  // In place of `Overrides::extractor`. `models` must outlive this object.
  void extract_with(providers::Session& models, const std::string& name) { llm_extractor_.emplace(models, name); }

  // While set, nothing that is more lenient than in `base` counts.
  void hold_to(const report::Assessment* base) { trusted_ = base; }

  const Overrides& overrides() const { return overrides_; }
  Stats& stats() { return stats_; }
  providers::Session& models() { return models_; }
  store::Store& store() { return *store_; }

 private:
  std::optional<std::vector<FileEntry>> get(const std::string& tree, const std::string& path) override;
  void put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) override;

  formats::Settings settings_of(FileSource& source, const Input& input) const;
  const store::ParsedFile& parsed(const store::FileKey& key, const formats::Entry& entry, FileSource& source,
                                  const Glossary& glossary);
  store::ParsedFile parse(const store::FileKey& key, std::string_view bytes, const Glossary& glossary);
  // Each file's rules as the user's language model reads them.
  std::vector<LlmExtractor::File> read_by_model(const std::vector<RuleFile>& files, FileSource& source,
                                                const Glossary& glossary);

  std::unique_ptr<store::Store> store_;
  Overrides overrides_;
  providers::Session models_{overrides_.models, *store_};
  const report::Assessment* trusted_ = nullptr;
  Stats stats_;
  // The files of this assessment and of the last, most of which are the same.
  std::map<store::FileKey, std::shared_ptr<const store::ParsedFile>> files_;
  std::map<store::FileKey, std::shared_ptr<const store::ParsedFile>> previous_files_;
  std::optional<extract::Extractor> extractor_;
  std::string extractor_glossary_;
  std::optional<LlmExtractor> llm_extractor_;
};

}  // namespace rcg::app
