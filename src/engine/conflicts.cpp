#include "engine/conflicts.hpp"

#include <set>

#include "engine/merge.hpp"
#include "engine/outside_rules.hpp"
#include "rcg/checks/checks.hpp"
#include "rcg/judge/judge.hpp"
#include "rcg/policy/levels.hpp"

namespace rcg::engine {
namespace {

// Priorities rank every pair of rules, so only the pairs where it matters become edges.
std::vector<Supersedes> edges_of(const Corpus& corpus, const judge::Judge& judge,
                                 const std::vector<Finding>& findings) {
  const auto declared = judge.precedence().edges();
  std::set<Supersedes> edges(declared.begin(), declared.end());
  for (const Finding& finding : findings) {
    if (finding.type != FindingType::valid_override) continue;
    const auto rank = judge.rank(finding.a.statement, finding.b.statement);
    if (rank && rank->basis == Supersedes::Basis::priority)
      edges.insert(
          {corpus.statements[finding.a.statement].place, corpus.statements[finding.b.statement].place, rank->basis});
  }
  return {edges.begin(), edges.end()};
}

}  // namespace

Analysis find_conflicts(const Corpus& corpus, const config::Config& config,
                        const std::vector<review::Standing>& verdicts, const AskModels& ask_models) {
  judge::Judge judge(corpus);
  std::vector<PairFinding> findings;
  std::vector<PairFinding> leads;
  const auto decide = [&](const std::vector<Candidate>& candidates) {
    for (const judge::Ruling& ruling : judge.rule_on_all(candidates)) {
      if (!concerns_repository(corpus, ruling.finding) || review::clears(verdicts, ruling.finding.a, ruling.finding.b))
        continue;
      if (auto finding = policy::grade(ruling, config))
        (finding->doubt.empty() ? findings : leads).push_back({std::move(*finding), ruling.topic});
    }
  };
  decide(checks::propose(corpus));
  decide(judge.precedence_candidates(config.strict_precedence));
  // A reader adds nothing to what a check has found as surely. Each verdict is judged alone, so that none can excuse
  // another.
  const std::vector<PairFinding> by_checks = verdicts.empty() ? std::vector<PairFinding>() : findings;
  for (const Candidate& candidate : review::candidates_of(verdicts)) {
    const review::Standing sides{nullptr, {candidate.a.statement}, {candidate.b.statement}};
    const bool is_sure = candidate.evidence == Candidate::Evidence::outright;
    if (std::ranges::none_of(by_checks, [&](const PairFinding& known) {
          return (known.finding.blocking || !is_sure) && sides.is_among(known.finding);
        }))
      decide({candidate});
  }
  Analysis analysis{.diagnostics = judge.precedence().diagnostics()};

  std::set<std::pair<std::string_view, std::string_view>> known;
  const auto ids_of = [&](std::size_t a, std::size_t b) {
    return std::pair<std::string_view, std::string_view>(std::minmax(corpus.statements[a].id, corpus.statements[b].id));
  };
  const auto note_known = [&] {
    for (const auto& [finding, topic] : findings) known.insert(ids_of(finding.a.statement, finding.b.statement));
  };
  if (ask_models) {
    note_known();
    const semantic::Proposal proposal =
        ask_models({.is_known = [&](std::size_t a, std::size_t b) { return known.contains(ids_of(a, b)); },
                    .can_conflict = [&](std::size_t a, std::size_t b) { return judge.can_conflict(a, b); }});
    decide(proposal.candidates);
    analysis.diagnostics.insert(analysis.diagnostics.end(), proposal.diagnostics.begin(), proposal.diagnostics.end());
  }
  note_known();
  std::erase_if(leads, [&](const PairFinding& lead) {
    return known.contains(ids_of(lead.finding.a.statement, lead.finding.b.statement));
  });
  analysis.findings = merge_pairs(std::move(findings), corpus.statements);
  // A lead that the judge doubts is of its own two statements, and stands for no others.
  for (PairFinding& lead : leads) lead.topic = lead.finding.doubt == policy::kUnearned ? lead.topic : "";
  analysis.leads = merge_pairs(std::move(leads), corpus.statements);
  analysis.supersedes = edges_of(corpus, judge, analysis.findings);
  return analysis;
}

}  // namespace rcg::engine
