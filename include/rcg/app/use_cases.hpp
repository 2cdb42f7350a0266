#pragma once

#include <optional>
#include <string>

#include "rcg/app/workspace.hpp"
#include "rcg/report/results.hpp"

// What rcg does, for any front end. Nothing here prints, and whatever stops the job throws Error.
namespace rcg::app {

// Which state of the corpus is meant; by default the files on disk.
struct State {
  std::optional<std::string> revision;
  bool staged = false;
};

struct Comparison {
  std::optional<std::string> range;  // A..B, A...B or REV
  bool staged = false;
  bool policy_from_base = false;    // honour no acceptance, exclusion or loosened setting that the change adds
  bool content_diagnostics = true;  // they look at the whole tree, which a hook has no time for
};

report::CheckResult check(Workspace& workspace, const State& state);
report::RulesResult rules(Workspace& workspace, const State& state);
report::ScoreResult score(Workspace& workspace, const State& state);
report::DiffResult compare(Workspace& workspace, const Comparison& comparison);
// The same for two states that are already assessed.
report::DiffResult compare(Workspace& workspace, report::Assessment base, report::Assessment head);
// `into` against what merging `from` into it would give.
report::DiffResult compare_with_merge(Workspace& workspace, const std::string& into, const std::string& from,
                                      bool policy_from_base);

report::IngestResult ingest(Workspace& workspace, const State& state);
// A..B, or a revision with all that leads to it.
report::IngestResult ingest_history(Workspace& workspace, const std::string& range);

}  // namespace rcg::app
