#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/report/report.hpp"
#include "rcg/results/graph.hpp"

// The graph itself, queried or exported.
namespace rcg::report {

std::vector<std::string> export_format_names();

// `format` is "text", "json" or "markdown". Only JSON holds the diagnostics.
std::string render(const results::QueryResult& result, std::string_view format);
// `format` is one of `export_format_names()`. Only JSON holds the graph's diagnostics.
std::string render(const results::ExportResult& result, std::string_view format);

}  // namespace rcg::report
