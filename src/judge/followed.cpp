#include "judge/followed.hpp"

namespace rcg::judge {
namespace {

// An order that leaves no room: "always", "never", a named thing or a number.
bool is_firm(const Claim& claim) {
  if (claim.is_hedged || claim.form != Claim::Form::order) return false;
  const Act* act = claim.as<Act>();
  return act == nullptr || claim.is_universal || std::ranges::any_of(act->objects, [](const Phrase& thing) {
           return thing.head() != nullptr && thing.head()->shape >= Term::Shape::name;
         });
}

// Two acts must be one command, or one verb done to one thing. Other claims are about one matter by their type.
bool are_of_one_matter(const Claim& a, const Claim& b) {
  const Act* ours = a.as<Act>();
  const Act* theirs = b.as<Act>();
  if (ours == nullptr || theirs == nullptr) return true;
  const auto runs = [](const Act* act) {
    return std::ranges::any_of(act->objects, [](const Phrase& thing) { return !thing.commands.empty(); });
  };
  if (runs(ours) && runs(theirs)) return true;
  const auto is_the_same = [](const Phrase& x, const Phrase& y) {
    return x.role == y.role && x.head() != nullptr && y.head() != nullptr && x.head()->key == y.head()->key;
  };
  if (ours->objects.empty() || theirs->objects.empty()) return ours->verb == theirs->verb || runs(ours) || runs(theirs);
  return ours->verb == theirs->verb && is_the_same(ours->objects.front(), theirs->objects.front());
}

}  // namespace

bool are_both_universal(const Candidate& candidate) {
  const auto holds_always = [](const Claim* claim) {
    return claim != nullptr && (claim->is_universal || (claim->bans() && claim->is_emphatic));
  };
  return holds_always(candidate.claim_a) && holds_always(candidate.claim_b);
}

bool counts_though_followed(const Candidate& candidate, const RuleFile& a, const RuleFile& b) {
  if (candidate.claim_a == nullptr || candidate.claim_b == nullptr ||
      !are_of_one_matter(*candidate.claim_a, *candidate.claim_b))
    return false;
  const bool is_outright = candidate.evidence == Candidate::Evidence::outright;
  if ((a.followed || a.task) && (b.followed || b.task)) return is_outright && are_both_universal(candidate);
  const Claim& followed = a.followed ? *candidate.claim_a : *candidate.claim_b;
  const Claim& standing = a.followed ? *candidate.claim_b : *candidate.claim_a;
  const bool only_describes = standing.as<Act>() != nullptr && standing.form == Claim::Form::description;
  return is_firm(followed) && (is_outright || !candidate.is_in_words) && !only_describes;
}

}  // namespace rcg::judge
