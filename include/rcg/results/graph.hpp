#pragma once

#include <string>
#include <vector>

#include "rcg/graph/property_graph.hpp"
#include "rcg/graph/table.hpp"

// The graph itself, queried or exported.
namespace rcg::results {

struct QueryResult {
  graph::Table table;
  std::vector<Diagnostic> diagnostics;  // what makes the answer incomplete
};

struct ExportResult {
  std::string repository;
  std::string commit;  // empty unless the state is one
  std::string corpus_tree;
  graph::PropertyGraph graph;
};

}  // namespace rcg::results
