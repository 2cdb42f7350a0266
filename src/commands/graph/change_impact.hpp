#pragma once

#include "rcg/results/analysis.hpp"

namespace rcg::commands {

// What the rules that a change touches reach, in the graph after it and in the graph before.
results::ImpactResult impact_of(results::DiffResult change);

}  // namespace rcg::commands
