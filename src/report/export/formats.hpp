#pragma once

#include <string>

#include "rcg/report/graph.hpp"

namespace rcg::report {

std::string export_cypher(const results::ExportResult& result);
std::string export_graphviz(const results::ExportResult& result);
std::string export_json(const results::ExportResult& result);
std::string export_mermaid(const results::ExportResult& result);

}  // namespace rcg::report
