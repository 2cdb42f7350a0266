#include "app/semantic_pass.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "app/acceptance.hpp"

namespace rcg::app {

std::vector<Diagnostic> add_semantic_findings(Workspace& workspace, report::Assessment& assessment,
                                              const semantic::Focus& focus) {
  if (workspace.reviewer() == nullptr) return {};
  Snapshot& snapshot = assessment.snapshot;
  std::vector<Finding> known = snapshot.findings;
  for (const report::AcceptedFinding& accepted : assessment.accepted) known.push_back(accepted.finding);
  const config::Config& config = assessment.policy.config;
  const double block_confidence =
      config.semantic_blocks ? config.block_confidence : std::numeric_limits<double>::infinity();
  semantic::Review review =
      workspace.reviewer()->review(snapshot.corpus, known, {.block_confidence = block_confidence}, focus);
  workspace.stats().pairs_judged += review.pairs_judged;
  add_findings(assessment, std::move(review.findings));
  return std::move(review.diagnostics);
}

void add_semantic_findings(Workspace& workspace, report::DiffResult& result) {
  if (workspace.reviewer() == nullptr) return;
  const semantic::Focus focus = semantic::changed_rules(result.base.snapshot.corpus, result.head.snapshot.corpus);
  // The head goes first, as it has the better claim on a budget of calls. The base tells what is not new.
  for (report::Assessment* side : {&result.head, &result.base}) {
    for (Diagnostic& diagnostic : add_semantic_findings(workspace, *side, focus)) {
      if (side == &result.base) diagnostic.message = "before this change: " + diagnostic.message;
      result.diagnostics.push_back(std::move(diagnostic));
    }
  }
}

}  // namespace rcg::app
