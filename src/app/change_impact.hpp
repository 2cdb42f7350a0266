#pragma once

#include "rcg/report/analysis.hpp"

namespace rcg::app {

// What the rules that a change touches reach, in the graph after it and in the graph before.
report::ImpactResult impact_of(report::DiffResult change);

}  // namespace rcg::app
