#include "rcg/commands/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "commands/graph/assessed_graph.hpp"
#include "commands/history/timeline.hpp"
#include "rcg/store/graph_database.hpp"

namespace rcg::commands {
namespace {

std::int64_t load_snapshot(store::GraphDatabase& database, const policy::Assessment& assessment) {
  std::vector<store::GraphDatabase::Accepted> accepted;
  accepted.reserve(assessment.accepted.size());
  for (const auto& each : assessment.accepted) accepted.push_back({&each.finding, each.sources.front().reason});
  return database.add_snapshot(assessment.snapshot, accepted, graph_of(assessment), assessment.score.value,
                               assessment.score.rule_count);
}

std::vector<Diagnostic> load_history(store::GraphDatabase& database, engine::Workspace& workspace,
                                     const std::string& range) {
  Timeline timeline(workspace);
  std::vector<Diagnostic> diagnostics;
  std::map<std::string, std::int64_t> snapshots;  // by commit
  const std::vector<Commit> commits = timeline.load(range);
  for (const Commit& commit : commits) {
    const auto same = std::ranges::find_if(commit.parents, [&](const std::string& parent) {
      // The timeline looks for changes from the top of the repository.
      return workspace.root().empty() && snapshots.contains(parent) &&
             timeline.same_rules(timeline.commit(parent), commit);
    });
    const std::int64_t snapshot =
        same != commit.parents.end() ? snapshots.at(*same) : load_snapshot(database, *timeline.at(commit));
    snapshots[commit.id] = snapshot;
    database.add_commit(commit, workspace.root(), snapshot);
    if (workspace.repository().hides_parents(commit)) {
      diagnostics.push_back(shallow_boundary(commit, "so the views lack what is older"));
    }
  }
  for (const Diagnostic& diagnostic : timeline.diagnostics()) diagnostics.push_back(diagnostic);
  return diagnostics;
}

}  // namespace

results::QueryResult query(engine::Workspace& workspace, const Query& query) {
  store::GraphDatabase database;
  results::QueryResult result;
  if (query.history) {
    result.diagnostics = load_history(database, workspace, *query.history);
  } else {
    const policy::Assessment subject = workspace.assess(query.state);
    const std::int64_t snapshot = load_snapshot(database, subject);
    if (!subject.commit.empty()) {
      database.add_commit(workspace.repository().resolve(subject.commit), workspace.root(), snapshot);
    }
    result.diagnostics = gaps_in(subject.snapshot);
  }
  result.table = std::move(database).query(query.sql, {query.time_limit, query.row_limit});
  if (result.table.truncated) {
    const std::size_t rows = result.table.rows.size();
    result.diagnostics.push_back({{},
                                  "truncated",
                                  Level::warning,
                                  fmt::format("the answer is cut off after row {}; {}", rows,
                                              rows == query.row_limit ? "--limit allows more" : "it is too large")});
  }
  return result;
}

}  // namespace rcg::commands
