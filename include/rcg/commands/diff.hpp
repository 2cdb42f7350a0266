#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rcg/commands/review.hpp"
#include "rcg/engine/workspace.hpp"
#include "rcg/results/results.hpp"

namespace rcg::commands {

struct Comparison {
  std::optional<std::string> range;  // A..B, A...B or REV
  bool staged = false;
  bool policy_from_base = false;     // honour no acceptance, exclusion or loosened setting that the change adds
  bool with_lint = true;             // without it, as in a hook, only what the change makes false is looked for
  std::optional<ReviewJudge> judge;  // reads the change first
  std::size_t task_tokens = 0;
  bool honours_marks = false;  // the judge skips what is marked as read, though the change may have marked it itself
  std::string allowed_by;      // a maintainer who lets the change's acceptances count despite `policy_from_base`
};

results::DiffResult compare(engine::Workspace& workspace, const Comparison& comparison);
// The base and the head.
std::pair<engine::Input, engine::Input> states_compared(const engine::Workspace& workspace,
                                                        const Comparison& comparison);
// As `compare`, for two states that are already assessed.
results::DiffResult compare(engine::Workspace& workspace, policy::Assessment base, policy::Assessment head);
// `into` against what merging `from` into it would give.
results::DiffResult compare_with_merge(engine::Workspace& workspace, const std::string& into, const std::string& from,
                                       const Comparison& comparison);

// Of two diffs that lead to one merge, the findings of `own` that neither parent had.
std::vector<diff::FindingChange> introduced_by_both(const results::DiffResult& own, const results::DiffResult& other);

}  // namespace rcg::commands
