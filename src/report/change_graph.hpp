#pragma once

#include <string>

#include "rcg/results/results.hpp"

namespace rcg::report {

// A small Mermaid flowchart of the findings and rules that a change touches, or "" if there are none.
std::string change_graph(const results::DiffResult& result);

}  // namespace rcg::report
