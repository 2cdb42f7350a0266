#pragma once

#include "rcg/results/explain.hpp"
#include "report/json_parts.hpp"

namespace rcg::report {

// What agents.js shows.
Json loading_data(const results::AgentsResult& result);

}  // namespace rcg::report
