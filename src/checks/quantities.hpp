#pragma once

#include <cmath>
#include <set>

#include "checks/check.hpp"

namespace rcg::checks {

// Two versions or two amounts of one thing that cannot both hold, or that set one limit differently.
template <class IsWanted>
Candidates differing_quantities(const Input& input, IsWanted is_wanted) {
  ClaimRefs claims = input.claims<Quantity>();
  std::erase_if(claims, [&](const ClaimRef& ref) { return !is_wanted(ref.get<Quantity>()); });
  const auto thing_of = [](const ClaimRef& ref) {
    return ref.get<Quantity>().measure + ':' + join(ref.get<Quantity>().subject, " ");
  };
  const auto range_of = [](const ClaimRef& ref) {
    return std::pair(ref.get<Quantity>().low, ref.get<Quantity>().high);
  };
  // A file that gives one thing many values is a catalogue or a history, and lays down none.
  constexpr std::size_t kMostVersionsInAFile = 3;
  constexpr std::size_t kMostAmountsInAFile = 8;
  std::map<std::pair<const RuleFile*, std::string>, std::set<std::pair<double, double>>> values;
  for (const ClaimRef& ref : claims) values[{&ref.file(), thing_of(ref)}].insert(range_of(ref));
  std::erase_if(claims, [&](const ClaimRef& ref) {
    return values[{&ref.file(), thing_of(ref)}].size() >
           (ref.get<Quantity>().is_version ? kMostVersionsInAFile : kMostAmountsInAFile);
  });
  // "Python 3.12, or 3.11 on old hosts" knows of both.
  const auto says_too = [&](const ClaimRef& ref, const ClaimRef& other) {
    return std::ranges::any_of(ref.statement().claims, [&](const Claim& claim) {
      const auto* quantity = claim.as<Quantity>();
      return quantity != nullptr && (range_of({ref.at, &claim}) == range_of(other) ||
                                     (thing_of({ref.at, &claim}) == thing_of(ref) && claim.limits == ref->limits &&
                                      range_of({ref.at, &claim}) != range_of(ref)));
    });
  };
  Candidates found;
  for_each_difference(claims, thing_of, range_of, [&](const ClaimRef& a, const ClaimRef& b) {
    const auto& ours = a.get<Quantity>();
    const auto& theirs = b.get<Quantity>();
    const bool is_disjoint = ours.high < theirs.low || theirs.high < ours.low;
    const bool is_one_limit =
        (std::isinf(ours.low) && std::isinf(theirs.low)) || (std::isinf(ours.high) && std::isinf(theirs.high));
    const bool is_more_exact = ours.is_version && theirs.text.starts_with(ours.text + '.');
    if ((!is_disjoint && (!is_one_limit || is_more_exact)) || says_too(a, b) || says_too(b, a)) return;
    Candidate& candidate = found.emplace_back(
        candidate_of(a, b, FindingType::implicit_contradiction,
                     fmt::format("They disagree on the {}: {} against {}.", ours.measure, ours.text, theirs.text)));
    // Versions that differ only in their patch are stale rather than at odds.
    const bool is_patch = ours.is_version && theirs.low - ours.low < 1000;
    const bool is_laid_down = (ours.is_version || std::min(a->form, b->form) <= Form::description) && !is_patch &&
                              !a->is_hedged && !b->is_hedged;
    candidate.evidence = !is_disjoint ? Evidence::satisfiable : is_laid_down ? Evidence::outright : Evidence::plain;
    // "Aim for 90%" and "90% in critical code" leave a lower floor standing.
    const auto is_qualified = [](const ClaimRef& ref) {
      return std::ranges::any_of(ref.statement().keys,
                                 [](const std::string& key) { return vocabulary::is_listed(key, "above the floor"); });
    };
    if (is_qualified(a) != is_qualified(b) && !is_disjoint) candidate.evidence = Evidence::partial;
    // Only the words around it say what is counted.
    if (ours.measure.starts_with("number of") && std::max(a->form, b->form) != Form::order)
      candidate.evidence = std::min(candidate.evidence, Evidence::plain);
    candidate.topic = fmt::format("{} {} {}", thing_of(a), std::isinf(ours.low) ? ours.high : ours.low,
                                  std::isinf(theirs.low) ? theirs.high : theirs.low);
  });
  return found;
}

}  // namespace rcg::checks
