#pragma once

#include <vector>

#include "extract/draft.hpp"

namespace rcg::extract {

// Parses a segment. Where it says whether to ask before acting, the drafts hold the action and carry the gate:
// "never deploy without approval" and "get approval to deploy" come out alike.
std::vector<Draft> parse_with_gate(const Segment& segment);

}  // namespace rcg::extract
