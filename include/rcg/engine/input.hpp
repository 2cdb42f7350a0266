#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rcg/facts/state.hpp"
#include "rcg/model/glossary.hpp"
#include "rcg/repo/repository.hpp"

namespace rcg::engine {

class OutsideRules;
struct ParsedCorpus;

// What to do about a mistake in the configuration. One in an old commit is beyond repair.
enum class BadSettings { fail, use_defaults };

// The records on files that git does not track, which only their owner sees.
struct PersonalReviews {
  std::filesystem::path folder;
  std::shared_ptr<FileSet> tracked;
};

// One state of the files, and how to read it.
struct Input {
  std::shared_ptr<FileSet> files;    // from the corpus root
  std::string label;                 // as the user would name it: "main", "work tree"
  std::shared_ptr<FileSet> project;  // all the files around the corpus; null if they are not known
  std::string root;                  // of `files` within `project`: "" or "a/b"
  std::optional<Commit> commit;      // whose files these are
  facts::State::Source source = facts::State::Source::other;  // of `project`
  BadSettings bad_settings = BadSettings::fail;

  std::string agent;                       // only what it loads
  bool is_plain_folder = false;            // no repository holds the files
  std::string only_file;                   // only this file, and what it imports
  std::set<std::string> kept_files;        // if there are any, the other files are found but left out
  std::vector<std::string> also_included;  // read whatever their names, and even if they are excluded
  std::vector<Diagnostic> omissions;       // about the rule files that `files` leaves out
  std::optional<PersonalReviews> personal_reviews;
  // Nothing counts that is more lenient than in this corpus: settings, glossary or declared ranks.
  const ParsedCorpus* held_to = nullptr;
  std::shared_ptr<OutsideRules> outside;  // they join the corpus when it is analysed
  const Glossary* glossary = nullptr;     // in place of its own
  bool is_bare = false;     // nothing counts that its team has decided, but for the files that it includes
  bool uses_models = true;  // those that the user asked for
  bool is_draft = false;    // some of it exists only in memory, so nothing is stored
};

// `input` as it would be after `changes`, whose paths are from the corpus root.
Input with_overlay(Input input, const FileChanges& changes);

}  // namespace rcg::engine
