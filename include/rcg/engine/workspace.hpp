#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rcg/engine/engine.hpp"

namespace rcg::engine {

struct Location {
  std::filesystem::path path = ".";
  // Whether `path` is the corpus root (or its only file), rather than just somewhere in the work tree.
  bool is_root = false;
};

// Which state of the corpus is meant; by default the files on disk.
struct State {
  std::optional<std::string> revision;
  bool staged = false;
};

// A corpus in all its states, with its repository, if any, and its engine. Not thread-safe.
class Workspace {
 public:
  Workspace(const Location& location, const Overrides& overrides, bool use_store = true);

  // Throws Error outside git.
  const Repository& repository() const;

  bool has_work_tree() const { return repository_ && !repository_->is_bare(); }
  std::filesystem::path root_on_disk() const;
  // The corpus root within the repository: "" or "a/b".
  const std::string& root() const { return root_; }

  // Where the records on untracked files are kept. Nothing outside git.
  std::optional<std::filesystem::path> personal_reviews_folder() const;

  Input input(const State& state) const;
  Input input_on_disk(Audience audience) const;
  // As `input`, and tells the owner of the files that count although git ignores them. The search takes a run of git.
  Input input_naming_ignored(const State& state) const;
  Input input_at(const Commit& commit, const std::string& label, BadSettings bad_settings = BadSettings::fail) const;
  Input input_before_first_commit() const;
  // For files whose top is the corpus root.
  Input input_of(const std::shared_ptr<FileSet>& project, std::string label) const;

  // All the files around one of its inputs, with their history.
  facts::State project_of(const Input& input);

  Engine& engine() { return *engine_; }
  policy::Assessment assess(const State& state) { return engine_->assess(input(state)); }
  policy::Assessment assess_at(const Commit& commit, const std::string& label,
                               BadSettings bad_settings = BadSettings::fail);

  // Names all but the files that decides an assessment. Nothing if a model has a part in it.
  std::optional<std::string> settings_key() const;

  Stats& stats() { return engine_->stats(); }
  // Models by name, with their replies cached in the store.
  providers::Session& models() { return engine_->models(); }
  // For before one of them is shown `input`: what it says of files that git does not track is personal.
  void guard_replies(const Input& input) const;
  store::Store& store() { return engine_->store(); }
  // Whether all that was learnt so far has been written.
  bool is_storing() const;
  // For the user alone: trouble with the store, and the names of the files that were kept from the team.
  std::vector<std::string> notes() const;

 private:
  // Nothing if the corpus is a plain folder, or a file that was named.
  std::optional<Input> input_in_work_tree() const;
  void add_personal_reviews(Input& input) const;
  Input input_for_team(const Input& whole) const;
  std::vector<std::string> rule_files_beyond(FileSet& known, Input wider) const;
  // `files_below` gives the files below a folder of the repository.
  template <class FilesBelow>
  Input input_in_repository(const std::string& label, const FilesBelow& files_below) const;

  std::filesystem::path folder_;  // the corpus root on disk
  std::optional<Repository> repository_;
  std::string root_;  // the same, within the repository
  std::string only_file_;
  std::string agent_;
  std::shared_ptr<OutsideRules> outside_;
  std::unique_ptr<Engine> engine_;
  mutable std::set<std::string> withheld_;
};

Diagnostic ignored_settings(const std::string& path);

}  // namespace rcg::engine
