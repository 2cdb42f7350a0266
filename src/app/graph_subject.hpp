#pragma once

#include <cstddef>
#include <vector>

#include "rcg/graph/graph.hpp"
#include "rcg/report/analysis.hpp"

namespace rcg::app {

// An answer that lacks a file's rules, or an edge, must say so. The other diagnostics are for `check`.
std::vector<Diagnostic> gaps_in(const Snapshot& snapshot);

// One state of the corpus with its graph.
struct GraphSubject {
  explicit GraphSubject(report::Assessment assessed);

  const Corpus& corpus() const { return assessment.snapshot.corpus; }
  report::GraphRule rule_of(std::size_t vertex) const;
  // Every vertex, and the gaps.
  report::AnalysisBasis basis() const;

  report::Assessment assessment;
  graph::Graph graph;
};

}  // namespace rcg::app
