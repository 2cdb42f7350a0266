#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

#include "rcg/app/use_cases.hpp"
#include "rcg/report/graph.hpp"

// The graph of any state, to query or to export.
namespace rcg::app {

struct Query {
  std::string sql;
  State state;
  // A..B, or a revision with all that leads to it. The views then hold those commits in place of `state`.
  std::optional<std::string> history;
  std::chrono::milliseconds time_limit = std::chrono::seconds(10);  // for the SQL, once the snapshots are loaded
  std::size_t row_limit = 10'000;
};

report::QueryResult query(Workspace& workspace, const Query& query);

struct Export {
  State state;
  std::optional<std::string> repository;  // by default the name of the work tree's folder
  bool conflicts_only = false;
};

report::ExportResult export_graph(Workspace& workspace, const Export& request);

graph::Graph graph_of(const report::Assessment& assessment);

}  // namespace rcg::app
