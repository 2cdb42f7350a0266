// One rule says to ask first, and another to act unasked: "Ask before pushing" and "Push without asking".

#include "checks/acts.hpp"

namespace rcg::checks {

Candidates approval(const Input& input) {
  constexpr std::size_t kMostWords = 24;
  ClaimRefs gates;
  ClaimRefs waivers;
  ClaimRefs standing_orders;
  for (const ClaimRef& ref : input.claims<Act>()) {
    const Act::Gate gate = ref.get<Act>().gate;
    if (ref->form != Form::order || ref->bans()) continue;
    if (gate != Act::Gate::none) {
      (gate == Act::Gate::ask_first ? gates : waivers).push_back(ref);
    } else if (!ref->is_hedged && (ref->is_universal || has_limit(*ref.claim, Role::after))) {
      standing_orders.push_back(ref);
    }
  }
  Candidates found;
  const auto add = [&](const ClaimRef& gate, const ClaimRef& other, const std::string& what, Evidence evidence) {
    const bool is_unasked = other.get<Act>().gate == Act::Gate::unasked;
    Candidate& candidate = found.emplace_back(
        candidate_of(gate, other, FindingType::direct_contradiction,
                     fmt::format("One rule wants approval before {}, and the other {}.", what,
                                 is_unasked ? "says to act without asking" : "orders it as a matter of course")));
    candidate.evidence = gate->is_hedged || other->is_hedged ? std::min(evidence, Evidence::plain) : evidence;
    const bool holds_back_too = std::ranges::any_of(other.statement().claims, [](const Claim& claim) {
      return claim.as<Act>() != nullptr && (claim.bans() || claim.as<Act>()->gate == Act::Gate::ask_first);
    });
    if (holds_back_too || !is_short(gate, kMostWords) || !is_short(other, kMostWords))
      candidate.evidence = Evidence::partial;
    candidate.overlap = Overlap::a_covers_b;
    return &candidate;
  };
  for_each_breach(gates, waivers, [&](const ClaimRef& gate, const ClaimRef& waiver, const Match& match) {
    add(gate, waiver, match.what, Evidence::outright);
  });
  for_each_breach(gates, standing_orders, [&](const ClaimRef& gate, const ClaimRef& order, const Match& match) {
    // Whoever starts a task has asked for its steps.
    const bool is_same_act =
        (match.is_exact || match.kind == Match::Kind::command) && !order.file().task && gate->limits.empty();
    const bool is_routine = order.get<Act>().is_whole && order.get<Act>().objects.empty() && !order.statement().is_step;
    add(gate, order, match.what, !is_same_act ? Evidence::partial : is_routine ? Evidence::outright : Evidence::plain);
  });
  for (const ClaimRef& waiver : waivers) {
    if (!is_about_anything(waiver.get<Act>())) continue;
    for (const ClaimRef& gate : gates) {
      if (!is_worth_comparing(*gate.at, *waiver.at)) continue;
      const auto is_for_a_case = [](const ClaimRef& ref) {
        return has_limit(*ref.claim, Role::when) || has_limit(*ref.claim, Role::condition);
      };
      const bool covers_it = is_for_a_case(gate) && is_for_a_case(waiver)
                                 ? gate->limits == waiver->limits
                                 : waiver->is_universal || !waiver->limits.empty();
      const std::string& act = gate.get<Act>().text;
      Candidate* candidate = add(gate, waiver, act.empty() ? "acting" : '"' + act + '"',
                                 covers_it && !waiver.file().task ? Evidence::outright : Evidence::partial);
      // It is the waiver that covers every case.
      std::swap(candidate->a, candidate->b);
      std::swap(candidate->claim_a, candidate->claim_b);
      candidate->topic = gate.statement().id + waiver.file().path;
    }
  }
  return found;
}

}  // namespace rcg::checks
