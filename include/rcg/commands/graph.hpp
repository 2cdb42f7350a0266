#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

#include "rcg/engine/workspace.hpp"
#include "rcg/results/graph.hpp"

// The graph of any state, to query or to export.
namespace rcg::commands {

struct Query {
  std::string sql;
  engine::State state;
  // A..B, or a revision with all that leads to it. The views then hold those commits in place of `state`.
  std::optional<std::string> history;
  std::chrono::milliseconds time_limit = std::chrono::seconds(10);  // for the SQL, once the snapshots are loaded
  std::size_t row_limit = 10'000;
};

results::QueryResult query(engine::Workspace& workspace, const Query& query);

struct Export {
  engine::State state;
  std::optional<std::string> repository;  // by default the name of the work tree's folder
  bool conflicts_only = false;
};

results::ExportResult export_graph(engine::Workspace& workspace, const Export& request);

}  // namespace rcg::commands
