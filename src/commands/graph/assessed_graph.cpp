#include "commands/graph/assessed_graph.hpp"

#include <set>

#include "rcg/engine/engine.hpp"

namespace rcg::commands {

std::vector<Diagnostic> gaps_in(const Snapshot& snapshot) {
  static const std::set<std::string_view> codes{"empty_corpus", "unknown_dependency", "duplicate_id", "bad_entry"};
  std::vector<Diagnostic> gaps;
  for (const Diagnostic& diagnostic : snapshot.diagnostics) {
    const bool is_gap =
        diagnostic.code == "not_a_rule_list" ? diagnostic.level > Level::note : codes.contains(diagnostic.code);
    if (diagnostic.level == Level::error || is_gap || engine::is_model_gap(diagnostic)) gaps.push_back(diagnostic);
  }
  return gaps;
}

graph::Graph graph_of(const policy::Assessment& assessment) {
  return graph::build(assessment.snapshot, assessment.accepted_findings(), assessment.policy.glossary);
}

AssessedGraph::AssessedGraph(policy::Assessment assessed)
    : assessment(std::move(assessed)), graph(graph_of(assessment)) {}

results::GraphRule AssessedGraph::rule_of(std::size_t vertex) const {
  const graph::Vertex& its = graph.vertices[vertex];
  std::set<Place> copies;
  for (const std::size_t rule : its.rules) copies.insert(corpus().statements[rule].place);
  copies.erase(its.place);
  return {its.id, its.name, its.category, its.text, its.place, {copies.begin(), copies.end()}};
}

results::AnalysisBasis AssessedGraph::basis() const {
  results::AnalysisBasis basis{.diagnostics = gaps_in(assessment.snapshot)};
  for (std::size_t vertex = 0; vertex < graph.vertices.size(); ++vertex) basis.rules.push_back(rule_of(vertex));
  return basis;
}

}  // namespace rcg::commands
