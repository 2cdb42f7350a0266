// Two steps in opposite order: "Write tests before the code" and "Write tests after the code".

#include <set>

#include "checks/check.hpp"

namespace rcg::checks {
namespace {

using Step = std::set<std::string>;

void add_words(const Phrase& phrase, Step& step) {
  for (const Term& term : phrase.terms) {
    if (term.is_telling() || !phrase.is_telling()) step.insert(term.key);
  }
}

// The earlier step and the later; empty if the claim puts none in order.
std::pair<Step, Step> steps_of(const ClaimRef& ref) {
  std::pair<Step, Step> steps;
  const auto other = std::ranges::find_if(
      ref->limits, [](const Phrase& limit) { return limit.role == Role::before || limit.role == Role::after; });
  if (other == ref->limits.end() || ref->bans() || ref->form > Form::description) return steps;
  const Act& act = ref.get<Act>();
  for (const Phrase& object : act.objects) add_words(object, steps.first);
  for (const Phrase& limit : ref->limits) {
    if (limit.role == Role::subject) add_words(limit, steps.first);
  }
  if (!vocabulary::is_listed(act.verb, "empty without an object")) steps.first.insert(act.verb);
  add_words(*other, steps.second);
  if (other->role == Role::after) std::swap(steps.first, steps.second);
  return steps;
}

}  // namespace

Candidates step_order(const Input& input) {
  std::map<std::pair<Step, Step>, ClaimRefs> by_steps;
  for (const ClaimRef& ref : input.claims<Act>()) {
    if (auto steps = steps_of(ref); !steps.first.empty() && !steps.second.empty())
      by_steps[std::move(steps)].push_back(ref);
  }
  Candidates found;
  for (const auto& [steps, ours] : by_steps) {
    const auto reversed = by_steps.find({steps.second, steps.first});
    if (steps.first >= steps.second || reversed == by_steps.end()) continue;
    for (const ClaimRef& a : ours) {
      for (const ClaimRef& b : reversed->second) {
        Candidate& candidate = found.emplace_back(
            candidate_of(a, b, FindingType::implicit_contradiction, "They put the same two steps in opposite order."));
        // A test may well be run both before a change and after it.
        const bool is_repeatable = a.get<Act>().verb == b.get<Act>().verb &&
                                   a.get<Act>().objects == b.get<Act>().objects && a.get<Act>().verb != "create" &&
                                   a->is_hedged == b->is_hedged;
        candidate.evidence = is_repeatable || a.file().task || b.file().task ? Evidence::partial : Evidence::outright;
        candidate.overlap = Overlap::settled;
        // The other step is no condition.
        candidate.claim_a = candidate.claim_b = nullptr;
      }
    }
  }
  return found;
}

}  // namespace rcg::checks
