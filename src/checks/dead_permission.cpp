// An entry of a permission list or a policy has no effect, since a stronger one takes in all that it names: an allowed
// `Bash(git push origin:*)` and a denied `Bash(git push:*)`.

#include "checks/controls.hpp"

namespace rcg::checks {
namespace {

bool covers_control(const Control& outer, const Control& inner) {
  const auto also_inner = [&](const std::string& condition) { return contains(inner.conditions, condition); };
  const auto is_taken_in = [&](const std::string& pattern) { return takes_in(outer, pattern); };
  const bool is_alike =
      std::tie(outer.patterns, outer.also, outer.except) == std::tie(inner.patterns, inner.also, inner.except);
  return outer.target == inner.target && (outer.actor.empty() || outer.actor == inner.actor) &&
         (outer.resource.empty() || outer.resource == inner.resource) &&
         std::ranges::all_of(outer.conditions, also_inner) &&
         (is_alike || std::ranges::all_of(inner.patterns, is_taken_in));
}

// An entry that names several things still does something while one of them is left.
bool covers_entry(const Statement& outer, const Statement& inner) {
  return std::ranges::all_of(inner.declared->controls, [&](const Control& each) {
    return std::ranges::any_of(outer.declared->controls,
                               [&](const Control& other) { return covers_control(other, each); });
  });
}

std::optional<Candidate> compare_entries(const ClaimRef& strong, const ClaimRef& weak, const ClaimRefs& controls) {
  const Control& winner = control_of(strong);
  const Control& loser = control_of(weak);
  const bool is_opposite = winner.effect == Control::Effect::deny && loser.effect <= Control::Effect::allow;
  Candidate candidate =
      candidate_of(strong, weak, is_opposite ? FindingType::direct_contradiction : FindingType::exception_conflict, "");
  candidate.evidence = Evidence::satisfiable;
  candidate.overlap = Overlap::settled;
  candidate.topic = strong.statement().id + weak.file().path;
  if (are_evaluated_together(strong, weak)) {
    const auto is_let_through = [&](const std::string& pattern) { return is_lifted(strong, pattern, controls); };
    if (winner.rank < loser.rank || std::ranges::any_of(loser.patterns, is_let_through)) return std::nullopt;
    // A list of one's own may tighten the team's, and a list of what is available may go on elsewhere.
    if (&strong.file() == &weak.file() && winner.certain && loser.certain && !winner.is_limit)
      candidate.evidence = Evidence::outright;
    candidate.reason =
        fmt::format("The second entry has no effect: {} all that it names, and that wins however narrow the other is.",
                    verdict_of(winner));
    return candidate;
  }
  // Each agent has its own tools, and may be trusted with more than another, so between two agents' lists only a like
  // entry shows a stale copy. A policy holds for all agents, and another policy may decide other requests.
  const bool is_alike = winner.patterns == loser.patterns && winner.resource == loser.resource &&
                        !winner.patterns.front().starts_with('*') && home_of(strong) == home_of(weak);
  const bool is_one_module = &strong.file() == &weak.file() || strong.statement().section == weak.statement().section;
  const bool overrules =
      strong.file().binds_all && (!weak.file().binds_all || (winner.enforcer.empty() && is_one_module));
  if (!is_opposite || (!overrules && !is_alike)) return std::nullopt;
  if (is_lifted(strong, loser.patterns.back(), controls)) return std::nullopt;
  if (!weak.file().binds_all && is_overruled(weak, loser.patterns.back(), controls)) return std::nullopt;
  candidate.reason = fmt::format("In every case in which {} this, {} it.", verdict_of(loser), verdict_of(winner));
  return candidate;
}

}  // namespace

Candidates dead_permission(const Input& input) {
  const auto leads = [](const ClaimRef& entry) { return entry.claim == entry.statement().claims.begin(); };
  Candidates found;
  for (const ClaimRef& strong : input.controls()) {
    const Control::Effect winning = control_of(strong).effect;
    if (!leads(strong) || winning < Control::Effect::ask) continue;
    for (const ClaimRef& weak : input.controls()) {
      const Control::Effect effect = control_of(weak).effect;
      // To be available and to be asked about go together.
      const bool yields = effect < winning && (effect != Control::Effect::permit || winning == Control::Effect::deny);
      if (!leads(weak) || !yields || !covers_entry(strong.statement(), weak.statement())) continue;
      if (auto candidate = compare_entries(strong, weak, input.controls())) found.push_back(std::move(*candidate));
    }
  }
  return found;
}

}  // namespace rcg::checks
