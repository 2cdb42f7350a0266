#pragma once

#include <optional>
#include <string>

#include "rcg/engine/workspace.hpp"
#include "rcg/results/results.hpp"

// What rcg does, for any front end. Nothing here prints, and whatever stops the job throws Error.
namespace rcg::commands {

results::CheckResult check(engine::Workspace& workspace, const engine::State& state);
results::RulesResult rules(engine::Workspace& workspace, const engine::State& state, bool with_statements = false);
results::ScoreResult score(engine::Workspace& workspace, const engine::State& state);
results::IngestResult ingest(engine::Workspace& workspace, const engine::State& state);
// A..B, or a revision with all that leads to it.
results::IngestResult ingest_history(engine::Workspace& workspace, const std::string& range);

}  // namespace rcg::commands
