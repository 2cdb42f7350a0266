#include "rcg/policy/gate.hpp"

#include <algorithm>
#include <tuple>

namespace rcg::policy {

void sort_gravest_first(std::vector<Finding>& findings) {
  std::ranges::stable_sort(findings, {},
                           [](const Finding& f) { return std::tuple(!f.blocking, -f.weight, -f.confidence); });
}

bool is_under_min_score(const Assessment& assessment) {
  // Weights such as 0.4 do not add up exactly, and a score equal to the minimum passes.
  constexpr double kRoundingSlack = 1e-9;
  return assessment.score.value + kRoundingSlack < assessment.policy.config.min_score;
}

Status status_of(const Finding& finding) {
  if (finding.blocking) return Status::fail;
  return finding.severity >= Severity::warning ? Status::warn : Status::pass;
}

Status status_of(const std::vector<Diagnostic>& diagnostics) {
  Level worst = Level::note;
  for (const Diagnostic& diagnostic : diagnostics) worst = std::max(worst, diagnostic.level);
  if (worst == Level::error) return Status::fail;
  return worst == Level::warning ? Status::warn : Status::pass;
}

Status status_of(const Assessment& assessment) {
  Status status = is_under_min_score(assessment) ? Status::fail : status_of(assessment.snapshot.diagnostics);
  for (const Finding& finding : assessment.snapshot.findings) status = std::max(status, status_of(finding));
  return status;
}

}  // namespace rcg::policy
