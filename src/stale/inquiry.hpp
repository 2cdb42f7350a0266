#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/facts/project.hpp"
#include "rcg/policy/assessment.hpp"
#include "stale/wording.hpp"

namespace rcg::stale {

using facts::Fact;
using facts::Loss;

// Whether the project has what one line names. It is noted even where nothing is reported.
struct Verdict {
  Place place;
  std::string kind;
  std::string name;
  bool holds = false;
  Place evidence;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(place, kind, name, holds, evidence);
  }
};

struct Outcome {
  std::vector<Diagnostic> diagnostics;
  std::vector<Verdict> verdicts;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(diagnostics, verdicts);
  }
};

// A rule file, as the project sees it.
struct Source {
  const RuleFile& file;
  std::string path;  // from the top of the project
  std::string home;  // the folder that it speaks of: its own, or the one that holds its agent's folder
  // A task's file, or a document that a rule points to, is often written for any project. One that names several of
  // this project's files is not.
  bool is_generic = false;

  bool is_occasional() const { return file.task || file.followed; }
  bool counts_on(const Mention& mention) const { return mention.stance == Mention::Stance::asserted && !is_generic; }
  // Whether a file is of its part of the project, or above it, and no mere sample.
  bool is_ruled_by(std::string_view other) const;
};

struct Report {
  int line = 0;
  std::string kind;
  std::string message;
  Place evidence;
  std::vector<Correction> corrections;
  std::string code = "stale_fact";
  bool rests_on_past = false;  // the tree alone would not have proved it
};

// What the checks share.
struct Inquiry {
  const Corpus& corpus;
  const config::Config& config;
  facts::Project& project;
  std::vector<Source> sources;
  Outcome outcome;
  bool has_findings;
  mutable std::map<const Source*, std::string> texts;

  Inquiry(const policy::Assessment& assessment, facts::Project& around);
  // All checks but that of mirrors need this first.
  void mark_generic_sources();

  facts::Tree& tree() const { return project.tree(); }
  bool has_code() const { return tree().has_code(project.state().corpus_root); }
  bool wants(std::string_view code, std::string_view kind) const;
  void report(const Source& source, Report report);
  void note(const Source& source, int line, std::string_view kind, std::string_view name, bool holds,
            Place evidence = {});

  // Whether the file already said it while the thing was there, and so meant that very thing.
  bool was_said_before(const Source& source, const Mention& mention, const Loss& loss) const;
  // With plain line ends. These are empty if the file cannot be read.
  const std::string& text_of(const Source& source) const;
  std::string line_of(const Source& source, int line) const;
  // "commit 1a2b3c4d5e", "this change"
  std::string author_of(const facts::Moment& moment) const;
  bool is_this_change(const facts::Moment& moment) const { return project.is_a_change() && moment.commit.empty(); }
  std::vector<Correction> correct(const Source& source, int line, const Replacements& replacements) const;
  // Whether a manifest that may bear on the file could not be read.
  bool is_blind(const Source& source) const;
};

// One file for each.
void check_paths(Inquiry& inquiry, const Source& source);
void check_tasks(Inquiry& inquiry, const Source& source);
void check_tools(Inquiry& inquiry, const Source& source);
void check_versions(Inquiry& inquiry, const Source& source);
void check_settings(Inquiry& inquiry, const Source& source);
void check_default_branch(Inquiry& inquiry, const Source& source);
void check_symbols(Inquiry& inquiry);
void check_mirrors(Inquiry& inquiry);

void add_backings(policy::Assessment& assessment, const Inquiry& inquiry);

// `path` as seen from `folder`, without "." or a closing slash. Nothing if it leaves the project.
std::optional<std::string> resolved(std::string_view folder, std::string_view path);

}  // namespace rcg::stale
