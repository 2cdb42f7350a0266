#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/graph/property_graph.hpp"
#include "rcg/graph/table.hpp"
#include "rcg/report/report.hpp"

// The graph itself, queried or exported.
namespace rcg::report {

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

std::vector<std::string> export_format_names();

// `format` is "text", "json" or "markdown". Only JSON holds the diagnostics.
std::string render(const QueryResult& result, std::string_view format);
// `format` is one of `export_format_names()`. Only JSON holds the graph's diagnostics.
std::string render(const ExportResult& result, std::string_view format);

}  // namespace rcg::report
