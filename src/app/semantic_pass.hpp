#pragma once

#include "rcg/app/workspace.hpp"
#include "rcg/semantic/reviewer.hpp"

namespace rcg::app {

// Adds what the workspace's models find, if it has any, to the findings, the acceptances and the score.
// Returns what went unjudged.
std::vector<Diagnostic> add_semantic_findings(Workspace& workspace, report::Assessment& assessment,
                                              const semantic::Focus& focus = std::nullopt);

// The same for both sides of a change, and only for pairs with a changed rule.
void add_semantic_findings(Workspace& workspace, report::DiffResult& result);

}  // namespace rcg::app
