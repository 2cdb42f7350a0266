#include "rcg/app/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "app/graph_subject.hpp"
#include "app/timeline.hpp"
#include "rcg/store/graph_database.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::app {
namespace {

std::int64_t load_snapshot(store::GraphDatabase& database, const report::Assessment& assessment) {
  std::vector<store::GraphDatabase::Accepted> accepted;
  accepted.reserve(assessment.accepted.size());
  for (const auto& each : assessment.accepted) accepted.push_back({&each.finding, each.consents.front().reason});
  return database.add_snapshot(assessment.snapshot, accepted, graph_of(assessment), assessment.score.value,
                               assessment.score.rule_count);
}

std::vector<Diagnostic> load_history(store::GraphDatabase& database, Workspace& workspace, const std::string& range) {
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

std::string usual_name(const Workspace& workspace) {
  const std::filesystem::path top =
      workspace.has_work_tree() ? workspace.repository().location().work_tree : workspace.root_on_disk();
  const std::string name = (top / "").parent_path().filename().string();
  return workspace.root().empty() ? name : name + '/' + workspace.root();
}

}  // namespace

graph::Graph graph_of(const report::Assessment& assessment) {
  std::vector<Finding> accepted;
  accepted.reserve(assessment.accepted.size());
  for (const report::AcceptedFinding& each : assessment.accepted) accepted.push_back(each.finding);
  return graph::build(assessment.snapshot, accepted, assessment.policy.glossary);
}

report::QueryResult query(Workspace& workspace, const Query& query) {
  store::GraphDatabase database;
  report::QueryResult result;
  if (query.history) {
    result.diagnostics = load_history(database, workspace, *query.history);
  } else {
    const report::Assessment subject = rules(workspace, query.state).subject;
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

report::ExportResult export_graph(Workspace& workspace, const Export& request) {
  if (request.repository && trim(*request.repository).empty()) throw Error("the repository's name is empty");
  const report::Assessment subject = rules(workspace, request.state).subject;
  graph::PropertyGraph graph = graph::property_graph(subject.snapshot, graph_of(subject));
  if (request.conflicts_only) graph = graph::conflicts_of(graph);
  for (const Diagnostic& gap : gaps_in(subject.snapshot)) graph.diagnostics.push_back(gap);
  return {request.repository.value_or(usual_name(workspace)), subject.commit, subject.snapshot.corpus_tree,
          std::move(graph)};
}

}  // namespace rcg::app
