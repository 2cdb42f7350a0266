#pragma once

#include "report/html/numbering.hpp"

namespace rcg::report {

// What findings.js shows: `findings`, `stale`, `troubles` and `dismissed`, each with its `order` among them all; and
// the `notes`.
Json matters_data(const results::OverviewResult& result, Numbering& numbers);

// The class that colours it.
std::string_view tone_name(const Finding& finding);

}  // namespace rcg::report
