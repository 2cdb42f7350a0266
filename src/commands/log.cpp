#include <algorithm>
#include <set>

#include "commands/history/log_cache.hpp"
#include "commands/history/timeline.hpp"
#include "rcg/commands/history.hpp"

namespace rcg::commands {
namespace {

void keep_first_parents(std::vector<Commit>& commits) {
  std::ranges::reverse(commits);
  std::vector<Commit> line;
  for (const Commit& commit : commits) {
    const bool is_next = line.empty() || (!line.back().parents.empty() && line.back().parents.front() == commit.id);
    if (is_next) line.push_back(commit);
  }
  commits.assign(line.rbegin(), line.rend());
}

bool changes_rules(const Timeline::Step& step) {
  const diff::Diff& diff = step.diff;
  return !(diff.added.empty() && diff.removed.empty() && diff.changed.empty() && diff.moved.empty() &&
           diff.introduced.empty() && diff.resolved.empty()) ||
         step.records_old_faults || step.before->score.value != step.after->score.value;
}

// As in `git log -- PATH`, a merge counts only if it differs from every parent.
std::optional<Timeline::Step> own_change(Timeline& timeline, const Commit& commit, bool first_parent) {
  const std::size_t parents = first_parent ? std::min<std::size_t>(commit.parents.size(), 1) : commit.parents.size();
  for (std::size_t i = 0; i < parents; ++i) {
    if (timeline.same_rules(timeline.commit(commit.parents[i]), commit)) return std::nullopt;
  }
  for (std::size_t i = 1; i < parents; ++i) {
    if (!changes_rules(timeline.step(commit, i))) return std::nullopt;
  }
  Timeline::Step step = timeline.step(commit);
  return changes_rules(step) ? std::optional(std::move(step)) : std::nullopt;
}

std::size_t count_distinct(const policy::Assessment& assessment, const std::vector<std::size_t>& rules) {
  std::set<std::string_view> ids;
  for (const std::size_t rule : rules) ids.insert(assessment.snapshot.corpus.statements[rule].id);
  return ids.size();
}

LogCache::Outcome entry_for(Timeline& timeline, const Commit& commit, bool first_parent) {
  const std::optional<Timeline::Step> step = own_change(timeline, commit, first_parent);
  if (!step) return std::nullopt;
  return results::LogResult::Entry{line_of(commit),
                                   effect_of(*step),
                                   count_distinct(*step->after, step->diff.added),
                                   count_distinct(*step->before, step->diff.removed),
                                   step->diff.changed.size(),
                                   step->diff.moved.size()};
}

}  // namespace

results::LogResult log(engine::Workspace& workspace, const LogQuery& query, const Progress& progress) {
  Timeline timeline(workspace);
  std::vector<Commit> commits = timeline.load(query.range);
  if (query.first_parent) keep_first_parents(commits);

  results::LogResult result{.commit_count = commits.size()};
  LogCache cache(workspace, timeline, query.first_parent);
  std::vector<std::optional<LogCache::Outcome>> outcomes;
  std::vector<const Commit*> unknown;
  outcomes.reserve(commits.size());
  for (const Commit& commit : commits) {
    if (!outcomes.emplace_back(cache.find(commit))) unknown.push_back(&commit);
  }
  timeline.look_ahead(unknown);
  for (std::size_t i = 0; i < commits.size(); ++i) {
    const Commit& commit = commits[i];
    if (workspace.repository().hides_parents(commit)) {
      result.diagnostics.push_back(shallow_boundary(commit, "which seems to add all that it has"));
    }
    std::optional<LogCache::Outcome>& outcome = outcomes[i];
    if (!outcome) cache.put(commit, outcome.emplace(entry_for(timeline, commit, query.first_parent)));
    if (*outcome) result.entries.push_back(std::move(**outcome));
    progress(i + 1, commits.size());
  }
  cache.save();
  for (const Diagnostic& diagnostic : timeline.diagnostics()) result.diagnostics.push_back(diagnostic);
  return result;
}

}  // namespace rcg::commands
