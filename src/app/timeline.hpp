#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "app/inputs.hpp"
#include "rcg/app/workspace.hpp"
#include "rcg/report/history.hpp"

namespace rcg::app {

// The rules at many commits. Neighbours that differ in no input share one analysis, so a commit that leaves the rules
// alone costs only a comparison of two trees.
class Timeline {
 public:
  using Assessed = std::shared_ptr<const report::Assessment>;

  // A commit against one parent, or against nothing.
  struct Step {
    Assessed before;
    Assessed after;
    diff::Diff diff;
  };

  explicit Timeline(Workspace& workspace) : workspace_(workspace) {}

  // The commits of A..B, or all that lead to a revision; parents first.
  std::vector<Commit> load(const std::string& range);
  const Commit& commit(const std::string& id);

  // It is quickest if `known` was met before.
  bool same_rules(const Commit& known, const Commit& other);
  Assessed at(const Commit& commit);
  Step step(const Commit& commit, std::size_t parent = 0);

  // One for each state whose settings were invalid.
  std::vector<Diagnostic> diagnostics() const { return {diagnostics_.begin(), diagnostics_.end()}; }

 private:
  struct State {
    Commit commit;
    std::optional<Inputs> inputs;
    std::weak_ptr<const report::Assessment> assessment;
  };

  const std::shared_ptr<State>& state_of(const Commit& commit);

  Workspace& workspace_;
  InputFinder finder_;
  std::unordered_map<std::string, Commit> commits_;
  std::unordered_map<std::string, std::shared_ptr<State>> states_;
  std::deque<Assessed> recent_;
  std::set<Diagnostic> diagnostics_;
};

report::CommitLine line_of(const Commit& commit);
report::FindingBrief brief_of(const Snapshot& snapshot, std::size_t finding);
report::CommitEffect effect_of(const Timeline::Step& step);
Diagnostic shallow_boundary(const Commit& commit, std::string_view consequence);

}  // namespace rcg::app
