#pragma once

#include "rcg/report/overview.hpp"
#include "report/json_parts.hpp"

namespace rcg::report {

// What the page's scripts show. It is private to them, and no contract.
Json page_data(const results::OverviewResult& result);

}  // namespace rcg::report
