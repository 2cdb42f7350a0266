#pragma once

#include <cstddef>
#include <vector>

#include "rcg/graph/graph.hpp"
#include "rcg/results/analysis.hpp"

namespace rcg::commands {

// An answer that lacks a file's rules, or an edge, must say so. The other diagnostics are for `check`.
std::vector<Diagnostic> gaps_in(const Snapshot& snapshot);

graph::Graph graph_of(const policy::Assessment& assessment);

// One state of the corpus with its graph.
struct AssessedGraph {
  explicit AssessedGraph(policy::Assessment assessed);

  const Corpus& corpus() const { return assessment.snapshot.corpus; }
  results::GraphRule rule_of(std::size_t vertex) const;
  // Every vertex, and the gaps.
  results::AnalysisBasis basis() const;

  policy::Assessment assessment;
  graph::Graph graph;
};

}  // namespace rcg::commands
