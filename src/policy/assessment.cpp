#include "rcg/policy/assessment.hpp"

#include "rcg/support/text.hpp"

namespace rcg::policy {

std::vector<Finding> Assessment::accepted_findings() const {
  std::vector<Finding> findings;
  findings.reserve(accepted.size());
  for (const AcceptedFinding& each : accepted) findings.push_back(each.finding);
  return findings;
}

std::vector<Finding> Assessment::all_findings() const {
  std::vector<Finding> findings = snapshot.findings;
  for (const AcceptedFinding& each : accepted) findings.push_back(each.finding);
  return findings;
}

double score_delta(const Assessment& base, const Assessment& head,
                   const std::vector<std::size_t>& closed_by_acceptance) {
  if (closed_by_acceptance.empty()) return head.score.value - base.score.value;
  std::vector<Finding> others;
  for (std::size_t i = 0; i < base.snapshot.findings.size(); ++i) {
    if (!contains(closed_by_acceptance, i)) others.push_back(base.snapshot.findings[i]);
  }
  return head.score.value - score(base.snapshot.corpus.statements, others).value;
}

}  // namespace rcg::policy
