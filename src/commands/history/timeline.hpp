#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "commands/history/changes_ahead.hpp"
#include "rcg/diff/diff.hpp"
#include "rcg/engine/corpus_paths.hpp"
#include "rcg/engine/workspace.hpp"
#include "rcg/results/history.hpp"

namespace rcg::commands {

// The rules at many commits. Neighbours that differ in no input share one analysis, so a commit that leaves the rules
// alone costs only a comparison of two trees.
class Timeline {
 public:
  using Assessed = std::shared_ptr<const policy::Assessment>;

  // A commit against one parent, or against nothing.
  struct Step {
    Assessed before;
    Assessed after;
    diff::Diff diff;
    bool records_old_faults = false;  // which `before` then has as well
  };

  explicit Timeline(engine::Workspace& workspace) : workspace_(workspace) {}

  // The commits of A..B, or all that lead to a revision; parents first.
  std::vector<Commit> load(const std::string& range);
  const Commit& commit(const std::string& id);

  // Starts comparing each of these loaded commits with its first parent, for `same_rules`.
  void look_ahead(const std::vector<const Commit*>& commits);
  // It is quickest if `known` was met before.
  bool same_rules(const Commit& known, const Commit& other);
  Assessed at(const Commit& commit);
  // With the faults that `later` records and it already had.
  Assessed at(const Commit& commit, const policy::Assessment& later);
  Step step(const Commit& commit, std::size_t parent = 0);

  // About invalid settings, and what models left unanswered.
  std::vector<Diagnostic> diagnostics() const { return {diagnostics_.begin(), diagnostics_.end()}; }

 private:
  struct SharedRules {
    Commit commit;
    std::optional<engine::CorpusPaths> paths;
    std::weak_ptr<const policy::Assessment> assessment;
  };

  const std::shared_ptr<SharedRules>& state_of(const Commit& commit);

  engine::Workspace& workspace_;
  std::unordered_map<std::string, Commit> commits_;
  std::unordered_map<std::string, std::shared_ptr<SharedRules>> states_;
  std::deque<Assessed> recent_;
  std::set<Diagnostic> diagnostics_;
  std::optional<ChangesAhead> ahead_;
};

results::CommitLine line_of(const Commit& commit);
results::FindingBrief brief_of(const Snapshot& snapshot, std::size_t finding);
results::CommitEffect effect_of(const Timeline::Step& step);
Diagnostic shallow_boundary(const Commit& commit, std::string_view consequence);

}  // namespace rcg::commands
