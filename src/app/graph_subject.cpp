#include "app/graph_subject.hpp"

#include <set>

#include "rcg/app/graph.hpp"

namespace rcg::app {

std::vector<Diagnostic> gaps_in(const Snapshot& snapshot) {
  static const std::set<std::string_view> codes{"empty_corpus", "unknown_dependency", "duplicate_id", "bad_entry"};
  std::vector<Diagnostic> gaps;
  for (const Diagnostic& diagnostic : snapshot.diagnostics) {
    const bool is_gap =
        diagnostic.code == "not_a_rule_list" ? diagnostic.level > Level::note : codes.contains(diagnostic.code);
    if (diagnostic.level == Level::error || is_gap) gaps.push_back(diagnostic);
  }
  return gaps;
}

GraphSubject::GraphSubject(report::Assessment assessed)
    : assessment(std::move(assessed)), graph(graph_of(assessment)) {}

report::GraphRule GraphSubject::rule_of(std::size_t vertex) const {
  const graph::Vertex& its = graph.vertices[vertex];
  std::set<Place> copies;
  for (const std::size_t rule : its.rules) copies.insert(corpus().statements[rule].place);
  copies.erase(its.place);
  return {its.id, its.name, its.category, its.text, its.place, {copies.begin(), copies.end()}};
}

report::AnalysisBasis GraphSubject::basis() const {
  report::AnalysisBasis basis{.diagnostics = gaps_in(assessment.snapshot)};
  for (std::size_t vertex = 0; vertex < graph.vertices.size(); ++vertex) basis.rules.push_back(rule_of(vertex));
  return basis;
}

}  // namespace rcg::app
