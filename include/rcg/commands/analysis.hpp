#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "rcg/engine/workspace.hpp"
#include "rcg/results/analysis.hpp"

// Analyses over the graph of any state.
namespace rcg::commands {

constexpr double kDefaultCoverageTarget = 0.95;

// `target` is a rule's id, FILE, FILE:LINE, FILE:FIRST-LAST, or a range or revision as `compare` takes it.
results::ImpactResult impact(engine::Workspace& workspace, const engine::State& state, const std::string& target);
results::PlanResult plan(engine::Workspace& workspace, const engine::State& state);
// `document` and `results` are read from disk, whatever the state.
results::CoverageResult coverage(engine::Workspace& workspace, const engine::State& state,
                                 const std::filesystem::path& document, double target = kDefaultCoverageTarget);
// `by` names the relations that make clusters; empty: all.
results::RollupResult rollup(engine::Workspace& workspace, const engine::State& state,
                             const std::filesystem::path& results, const std::vector<std::string>& by = {});

}  // namespace rcg::commands
