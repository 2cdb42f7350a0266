#include "app/content.hpp"
#include "app/gate.hpp"
#include "app/semantic_pass.hpp"
#include "rcg/app/use_cases.hpp"

namespace rcg::app {
namespace {

// Weights such as 0.4 do not add up exactly, and a score equal to the minimum passes.
constexpr double kRoundingSlack = 1e-9;

report::Assessment assess(Workspace& workspace, const State& state) {
  if (state.revision) return workspace.at(workspace.repository().resolve(*state.revision), *state.revision);
  return state.staged ? workspace.staged() : workspace.on_disk();
}

}  // namespace

report::CheckResult check(Workspace& workspace, const State& state) {
  report::CheckResult result{assess(workspace, state)};
  add_content_diagnostics(result.subject, workspace.project_of(result.subject, state.staged));
  report::Assessment& subject = result.subject;
  std::ranges::move(add_semantic_findings(workspace, subject), std::back_inserter(subject.snapshot.diagnostics));
  result.under_min_score = subject.score.value + kRoundingSlack < subject.min_score;
  result.status = result.under_min_score ? report::Status::fail : status_of(subject.snapshot.diagnostics);
  for (const Finding& finding : subject.snapshot.findings) result.status = std::max(result.status, status_of(finding));
  return result;
}

report::RulesResult rules(Workspace& workspace, const State& state) { return {assess(workspace, state)}; }

report::ScoreResult score(Workspace& workspace, const State& state) { return {assess(workspace, state)}; }

}  // namespace rcg::app
