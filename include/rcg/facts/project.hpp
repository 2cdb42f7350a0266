#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rcg/facts/loss.hpp"
#include "rcg/facts/state.hpp"
#include "rcg/facts/tree.hpp"
#include "rcg/repo/change_log.hpp"

namespace rcg::facts {

class History;

// What a project says of itself: its tree, its manifests, and how it came to be so. Each is read when first asked for.
class Project {
 public:
  // Without a past.
  explicit Project(State state);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  ~Project();

  // Its past is what is uncommitted, and then the history of its commit. Both are read in the meantime.
  void look_back();
  // Its past is one change, from `earlier`, which must outlive it.
  void look_back_to(Project& earlier);
  bool is_a_change() const { return is_a_change_; }
  bool looks_at_commits() const { return committed_ != nullptr; }

  const State& state() const { return state_; }
  Tree& tree() { return tree_; }
  const std::vector<Fact>& facts();
  // Those that were met while reading, if facts were asked for.
  std::vector<Fact> unreadable_manifests() const;
  // Null outside git.
  ChangeLog* log() { return log_.get(); }
  // Why the history that was asked for could not be searched; empty if it could, or none was.
  const std::string& lack_of_history() const { return lack_of_history_; }
  // What is uncommitted, or the one change. Sorted by path.
  const std::vector<ChangedFile>& recent_changes();

  std::optional<Loss> loss_of(const PathQuery& query);
  std::optional<Loss> loss_of(const FactQuery& query);
  std::map<std::string, Loss> losses_of(const std::vector<SymbolQuery>& symbols);
  // When `file` came to hold `text`. Long ago, if the past does not tell.
  Moment writing_of(const std::string& file, const std::string& text);
  // When `file` last had the same `essence` as `text`, which it has no more.
  std::optional<Moment> leaving_of(const std::string& file, std::string_view text,
                                   std::string (*essence)(std::string_view));
  // Whether history shows that nobody changed it since it was added.
  bool is_as_added(const std::string& file);

  // Puts what history answered in the memo.
  void keep_answers();

 private:
  void set_recent(Project& earlier);
  std::vector<std::string> paths_changed_since(Project& earlier);
  bool can_search_commits();
  std::map<std::string, std::string>& answers();
  // Asks the committed history, unless the memo has the answer.
  template <class Answer, class Ask>
  Answer from_commits(const std::string& question, Ask ask);

  State state_;
  std::shared_ptr<ChangeLog> log_;
  Tree tree_;
  std::optional<std::vector<Fact>> facts_;
  bool is_a_change_ = false;
  std::unique_ptr<Project> at_head_;  // of an index or a work tree
  std::optional<Commit> tip_;
  std::unique_ptr<History> recent_;
  std::unique_ptr<History> committed_;
  std::optional<std::map<std::string, std::string>> answers_;
  bool has_new_answers_ = false;
  std::string lack_of_history_;
};

}  // namespace rcg::facts
