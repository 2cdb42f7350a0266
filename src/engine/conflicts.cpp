#include <algorithm>
#include <set>
#include <utility>

#include "engine/conflicts.hpp"
#include "rcg/detect/analyse.hpp"
#include "rcg/detect/referee.hpp"

namespace rcg::engine {
namespace {

std::set<std::pair<std::size_t, std::size_t>> pairs_in(const std::vector<Finding>& findings) {
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  for (const Finding& finding : findings) {
    for (const std::size_t a : finding.a.members()) {
      for (const std::size_t b : finding.b.members()) pairs.insert(std::minmax(a, b));
    }
  }
  return pairs;
}

}  // namespace

Analysis find_conflicts(const Corpus& corpus, const config::Config& config, const AskModels& ask_models) {
  const detect::Options options{.strict_precedence = config.strict_precedence,
                                .block_confidence = config.block_confidence};
  Analysis analysis = detect::analyse(corpus, options);
  if (!ask_models) return analysis;

  detect::Referee judge(corpus, options);
  const auto known = pairs_in(analysis.findings);
  const semantic::Proposal proposal =
      ask_models({.is_known = [&](std::size_t a, std::size_t b) { return known.contains(std::minmax(a, b)); },
                  .can_conflict = [&](std::size_t a, std::size_t b) { return judge.can_clash(a, b); }});
  std::vector<detect::Opinion> candidates;
  candidates.reserve(proposal.contradictions.size());
  for (const auto& [a, b, confidence, reason] : proposal.contradictions)
    candidates.push_back({a, b, confidence, reason});
  for (Finding& finding : judge.findings(candidates, proposal.model)) {
    // An id names one finding, and a check may have found the same two texts in other places.
    if (std::ranges::count(analysis.findings, finding.id, &Finding::id) == 0)
      analysis.findings.push_back(std::move(finding));
  }
  analysis.diagnostics.insert(analysis.diagnostics.end(), proposal.diagnostics.begin(), proposal.diagnostics.end());
  return analysis;
}

}  // namespace rcg::engine
