#pragma once

#include <string>

#include "rcg/report/graph.hpp"

namespace rcg::report {

std::string export_cypher(const ExportResult& result);
std::string export_graphviz(const ExportResult& result);
std::string export_json(const ExportResult& result);
std::string export_mermaid(const ExportResult& result);

}  // namespace rcg::report
