#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/global_files.hpp"
#include "rcg/engine/engine.hpp"

namespace rcg::engine {

// The rules that `--with` names. Each source is read under its own settings, and none of it is stored.
class OutsideRules {
 public:
  // Each of `given` is [NAME=]PATH. Throws Error if one cannot be read, or holds no rules.
  OutsideRules(const std::vector<std::string>& given, Audience audience);

  // The terms and choices of the sources' own glossaries.
  const Glossary& glossary() const { return glossary_; }
  // Adds the files that the corpus's agents load, read with its glossary.
  void add_to(ParsedCorpus& parsed);
  // Of a file that has been added.
  std::optional<std::string> read(const std::string& name, std::size_t max_bytes) const;

 private:
  struct Source {
    std::string name;
    Input input;
    const GlobalFolder* global = nullptr;
  };

  void add_source(const std::string& given, Audience audience);
  // Whether it holds any rule file.
  bool adopt(Source source);
  void read_sources(const Glossary& glossary);
  void add_renamed(const Source& source, Snapshot read);

  Engine engine_{std::nullopt, {}};
  std::vector<Source> sources_;
  Glossary glossary_;
  Snapshot all_;
  std::map<std::string, std::pair<FileSet*, FileEntry>> origins_;  // by name
  std::optional<std::string> read_with_;                           // the fingerprint of the glossary of `all_`
};

// `input`, whose files can also read those from outside, but do not list them.
Input with_outside(Input input, const std::shared_ptr<OutsideRules>& outside);

// Whether a pair is the repository's business: one side is its own, and a global file's agent loads both.
bool concerns_repository(const Corpus& corpus, const Finding& finding);

}  // namespace rcg::engine
