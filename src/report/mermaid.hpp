#pragma once

#include <string>
#include <string_view>

#include "rcg/results/results.hpp"

namespace rcg::report {

// The start of `text`, to stand between double quotes.
std::string mermaid_label(std::string_view text);

// A small Mermaid flowchart of the findings and rules that a change touches, or "" if there are none.
std::string change_graph(const results::DiffResult& result);

}  // namespace rcg::report
