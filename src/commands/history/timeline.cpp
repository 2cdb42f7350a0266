#include "commands/history/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "commands/history/range.hpp"
#include "commands/review/change.hpp"
#include "rcg/model/names.hpp"
#include "rcg/review/standing.hpp"
#include "rcg/support/error.hpp"

namespace rcg::commands {
namespace {

// Enough for a few branches that take turns; the store has the rest.
constexpr std::size_t kAssessmentsHeld = 8;

// For fewer, opening the repository again costs more than it saves.
constexpr std::size_t kFewestCommitsAhead = 50;

// In real histories, valid overrides come and go often enough to bury the conflicts.
bool is_a_problem(const Finding& finding) { return finding.severity > Severity::info; }

std::vector<results::FindingBrief> briefs_of(const Snapshot& snapshot,
                                             const std::vector<diff::FindingChange>& changes) {
  std::vector<results::FindingBrief> briefs;
  for (const diff::FindingChange& change : changes) {
    if (is_a_problem(snapshot.findings[change.finding])) briefs.push_back(brief_of(snapshot, change.finding));
  }
  return briefs;
}

// From `root`, which is "" or "a/b".
std::vector<std::string> paths_below(const std::string& root, std::vector<std::string> paths) {
  if (root.empty()) return paths;
  std::erase_if(paths, [prefix = root + '/'](const std::string& path) { return !path.starts_with(prefix); });
  for (std::string& path : paths) path.erase(0, root.size() + 1);
  return paths;
}

}  // namespace

std::vector<Commit> Timeline::load(const std::string& range) {
  const std::optional<Range> ends = parse_range(range);
  if (ends && ends->from_merge_base) {
    throw Error(fmt::format("name a revision or A..B, not A...B: {0}..{1} is what {1} added", ends->from, ends->to));
  }
  std::vector<Commit> commits =
      workspace_.repository().commits(ends ? std::optional(ends->from) : std::nullopt, ends ? ends->to : range);
  for (const Commit& each : commits) commits_.try_emplace(each.id, each);
  return commits;
}

const Commit& Timeline::commit(const std::string& id) {
  if (const auto known = commits_.find(id); known != commits_.end()) return known->second;
  return commits_.emplace(id, workspace_.repository().resolve(id)).first->second;
}

const std::shared_ptr<Timeline::SharedRules>& Timeline::state_of(const Commit& commit) {
  std::shared_ptr<SharedRules>& state = states_[commit.id];
  if (!state) state = std::make_shared<SharedRules>(SharedRules{commit});
  return state;
}

void Timeline::look_ahead(const std::vector<const Commit*>& commits) {
  if (commits.size() < kFewestCommitsAhead) return;
  std::vector<ChangesAhead::Pair> pairs;
  for (const Commit* each : commits) {
    if (!each->parents.empty()) pairs.emplace_back(&commit(each->parents.front()), &commit(each->id));
  }
  // The work tree may lie in another repository, but the git folder leads to no other.
  try {
    if (auto own = Repository::open(workspace_.repository().location().git_dir)) ahead_.emplace(std::move(*own), pairs);
  } catch (const Error&) {
    // Under `safe.bareRepository`, git refuses to start there. This thread then does the comparing.
    return;
  }
}

bool Timeline::same_rules(const Commit& known, const Commit& other) {
  const std::shared_ptr<SharedRules> state = state_of(known);
  if (const auto met = states_.find(other.id); met != states_.end() && met->second == state) return true;
  const Repository& repository = workspace_.repository();
  if (!state->paths)
    state->paths = workspace_.engine().paths_of(*repository.files_at(state->commit, workspace_.root()));
  std::optional<std::vector<std::string>> changed = ahead_ ? ahead_->take(known, other) : std::nullopt;
  if (!changed) changed = repository.changed_paths(known, other);
  if (state->paths->cover_any(paths_below(workspace_.root(), std::move(*changed)))) return false;
  states_[other.id] = state;
  return true;
}

Timeline::Assessed Timeline::at(const Commit& commit) {
  SharedRules& state = *state_of(commit);
  if (Assessed held = state.assessment.lock()) return held;
  const Assessed made = std::make_shared<policy::Assessment>(
      workspace_.assess_at(state.commit, state.commit.id, engine::BadSettings::use_defaults));
  for (const Diagnostic& diagnostic : made->snapshot.diagnostics) {
    if (diagnostic.code == "invalid_settings" || engine::is_model_gap(diagnostic)) diagnostics_.insert(diagnostic);
  }
  if (recent_.size() == kAssessmentsHeld) recent_.pop_front();
  state.assessment = recent_.emplace_back(made);
  return made;
}

Timeline::Assessed Timeline::at(const Commit& commit, const policy::Assessment& later) {
  const Assessed own = at(commit);
  if (review::borrowed_from(later, own->policy.reviews).empty()) return own;
  engine::Engine& engine = workspace_.engine();
  engine::ParsedCorpus parsed = engine.parse(workspace_.input_at(commit, commit.id, engine::BadSettings::use_defaults));
  return lend_verdicts(later, parsed) ? std::make_shared<policy::Assessment>(engine.analyse(std::move(parsed))) : own;
}

Timeline::Step Timeline::step(const Commit& commit, std::size_t parent) {
  Step step;
  if (commit.parents.empty()) {
    step.before =
        std::make_shared<policy::Assessment>(workspace_.engine().assess(workspace_.input_before_first_commit()));
  } else {
    const Commit& before = this->commit(commit.parents.at(parent));
    step.before = at(before);
    if (same_rules(before, commit)) return {step.before, step.before};
  }
  step.after = at(commit);
  if (!commit.parents.empty()) {
    const Assessed own = std::exchange(step.before, at(this->commit(commit.parents.at(parent)), *step.after));
    step.records_old_faults = own->snapshot.findings != step.before->snapshot.findings;
  }
  step.diff = diff::compare(step.before->snapshot, step.after->snapshot,
                            {step.before->accepted_findings(), step.after->accepted_findings()});
  workspace_.stats().rules_compared += step.diff.comparisons;
  return step;
}

results::CommitLine line_of(const Commit& commit) { return {commit.id, commit.time, commit.author, commit.subject}; }

results::FindingBrief brief_of(const Snapshot& snapshot, std::size_t finding) {
  const Finding& found = snapshot.findings[finding];
  return {found.id, std::string(name_of(found.type)), found.blocking,
          snapshot.corpus.statements[found.a.statement].place, snapshot.corpus.statements[found.b.statement].place};
}

results::CommitEffect effect_of(const Timeline::Step& step) {
  const policy::Assessment& after = *step.after;
  return {after.score.value,
          policy::score_delta(*step.before, after, step.diff.closed_by_acceptance),
          after.score.rule_count,
          static_cast<std::size_t>(std::ranges::count_if(after.snapshot.findings, is_a_problem)),
          briefs_of(after.snapshot, step.diff.introduced),
          briefs_of(step.before->snapshot, step.diff.resolved)};
}

Diagnostic shallow_boundary(const Commit& commit, std::string_view consequence) {
  return {{},
          "shallow_history",
          Level::warning,
          fmt::format("this shallow clone ends at {:.10}, {}; `git fetch --unshallow` gets the rest", commit.id,
                      consequence)};
}

}  // namespace rcg::commands
