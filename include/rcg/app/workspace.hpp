#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rcg/providers/session.hpp"
#include "rcg/repo/repository.hpp"
#include "rcg/report/results.hpp"
#include "rcg/semantic/settings.hpp"

namespace rcg::semantic {
class Reviewer;
}

namespace rcg::store {
class Store;
}

namespace rcg::app {

class Analyser;

// Each of these, if set, overrides the corpus's own configuration.
struct Overrides {
  std::optional<bool> strict_precedence;
  std::optional<double> min_score;
  std::optional<std::string> agent;  // any name that `formats::agent_named` knows
  // Only the user can set these.
  providers::Options models;
  std::string extractor;  // PROVIDER[:MODEL]; empty: the built-in one
  std::optional<semantic::Settings> semantic;
};

struct Location {
  std::filesystem::path path = ".";
  // Whether `path` is the corpus root (or its only file), rather than just somewhere in the work tree.
  bool is_root = false;
};

// Work done, as opposed to found in the store.
struct Stats {
  std::size_t trees_read = 0;
  std::size_t trees_reused = 0;
  std::size_t files_parsed = 0;
  std::size_t files_reused = 0;
  std::size_t snapshots_analysed = 0;
  std::size_t snapshots_reused = 0;
  std::size_t rules_compared = 0;
  std::size_t pairs_judged = 0;  // by the semantic pass

  std::vector<std::pair<std::string_view, std::size_t>> named() const;
};

// All the files around a corpus, and not only its rules.
struct Project {
  std::shared_ptr<FileSet> files;  // null where a lone file belongs to no known project
  std::string corpus_root;         // within `files`: "" or "a/b"
};

// What to do about a mistake in the configuration. One in an old commit is beyond repair.
enum class BadSettings { fail, use_defaults };

// A corpus in all its states, with its repository, if any, and its store. Not thread-safe.
class Workspace {
 public:
  Workspace(const Location& location, const Overrides& overrides, bool use_store = true);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  // The same corpus as that agent sees it.
  std::unique_ptr<Workspace> narrowed_to(const std::string& agent) const;

  // Throws Error outside git.
  const Repository& repository() const;

  bool has_work_tree() const { return repository_ && !repository_->is_bare(); }
  std::filesystem::path root_on_disk() const;
  // The corpus root within the repository: "" or "a/b".
  const std::string& root() const { return root_; }

  report::Assessment on_disk();
  // As if an empty file were at `path`, which is from the corpus root.
  report::Assessment on_disk_with(const std::string& path);
  report::Assessment staged();
  report::Assessment at(const Commit& commit, std::string label, BadSettings bad_settings = BadSettings::fail);
  report::Assessment before_first_commit();
  report::Assessment of(FileSet& files, std::string label);

  // That of `assessment`: of its commit if it has one, else of the index if `staged`, else of the last `on_disk`.
  Project project_of(const report::Assessment& assessment, bool staged) const;

  // What `assess` gives when it is held to the settings, the glossary and the declared ranks of `base`.
  report::Assessment held_to(const report::Assessment& base, const std::function<report::Assessment()>& assess);

  // Names all but the files that decides an assessment. Nothing if a model has a part in it.
  std::optional<std::string> setting() const;

  Stats& stats();
  // Models by name, with their replies cached in the store.
  providers::Session& models();
  // The semantic pass; null unless the user asked for it.
  semantic::Reviewer* reviewer() const { return reviewer_.get(); }
  store::Store& store();
  bool is_storing() const;
  // Trouble with the store, which changes no answer.
  const std::vector<std::string>& notes() const;

 private:
  Location location_;
  Overrides overrides_;
  bool use_store_;
  std::filesystem::path folder_;  // the corpus root on disk
  std::optional<Repository> repository_;
  std::string root_;  // the same, within the repository
  std::string only_file_;
  std::shared_ptr<FileSet> on_disk_;  // what `on_disk` read, if that was the whole project
  std::unique_ptr<Analyser> analyser_;
  std::unique_ptr<semantic::Reviewer> reviewer_;
};

}  // namespace rcg::app
