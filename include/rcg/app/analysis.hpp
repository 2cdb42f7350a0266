#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "rcg/app/use_cases.hpp"
#include "rcg/report/analysis.hpp"

// Analyses over the graph of any state.
namespace rcg::app {

constexpr double kDefaultCoverageTarget = 0.95;

// `target` is a rule's id, FILE, FILE:LINE, FILE:FIRST-LAST, or a range or revision as `compare` takes it.
report::ImpactResult impact(Workspace& workspace, const State& state, const std::string& target);
report::PlanResult plan(Workspace& workspace, const State& state);
// `document` and `results` are read from disk, whatever the state.
report::CoverageResult coverage(Workspace& workspace, const State& state, const std::filesystem::path& document,
                                double target = kDefaultCoverageTarget);
// `by` names the relations that make clusters; empty: all.
report::RollupResult rollup(Workspace& workspace, const State& state, const std::filesystem::path& results,
                            const std::vector<std::string>& by = {});

}  // namespace rcg::app
