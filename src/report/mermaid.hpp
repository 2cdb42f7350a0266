#pragma once

#include <string>

#include "rcg/report/results.hpp"

namespace rcg::report {

// A small Mermaid flowchart of the findings and rules that a change touches, or "" if there are none.
std::string change_graph(const DiffResult& result);

}  // namespace rcg::report
