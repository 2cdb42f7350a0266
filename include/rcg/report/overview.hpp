#pragma once

#include <string>

#include "rcg/results/overview.hpp"

// All about one state of the corpus, on one page.
namespace rcg::report {

// One file that needs no network, and can use none.
std::string render_html(const results::OverviewResult& result);

}  // namespace rcg::report
