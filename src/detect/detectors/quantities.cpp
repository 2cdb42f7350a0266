// Two rules give different values, limits or versions for one thing.

#include <fmt/format.h>

#include <cmath>

#include "detect/clash.hpp"
#include "detect/context.hpp"
#include "detect/subjects.hpp"
#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

using Measured = Stance<const Quantity*>;

bool lies_within(const Quantity& inner, const Quantity& outer) {
  return inner.low >= outer.low && inner.high <= outer.high;
}

bool has_stated_facet(const Claim& claim, const Claim& other) {
  const auto extra = extra_facets(claim, other);
  return is_in_auxiliary_language(claim, other) || std::any_of(extra.begin(), extra.end(), [](const Facet& facet) {
           return facet.stated && facet.name != "language" && facet.name != "code" && facet.name != "tier";
         });
}

Subjects compare_measured(const Measured& a, const Measured& b) {
  auto subjects = compare_subjects(a.value->subject, b.value->subject);
  if (subjects != Subjects::same) return subjects;
  if (has_stated_facet(*a.claim, *b.claim)) return Subjects::first_narrower;
  return has_stated_facet(*b.claim, *a.claim) ? Subjects::second_narrower : subjects;
}

std::string_view label_of(const Claim& claim) {
  const auto label = std::find_if(claim->phrases.rbegin(), claim->phrases.rend(),
                                  [](const Phrase& phrase) { return phrase.role == Role::label; });
  return label == claim->phrases.rend() ? std::string_view() : label->text;
}

bool gives_several(const Measured& stance) {
  std::size_t count = 0;
  for (const auto& clause : stance.claim->rule->clauses) {
    count += static_cast<std::size_t>(
        std::count_if(clause.quantities.begin(), clause.quantities.end(), [&](const Quantity& quantity) {
          return quantity.measure == stance.value->measure && quantity.subject == stance.value->subject;
        }));
  }
  return count > 1;
}

std::optional<Clash> judge_quantities(const Measured& a, const Measured& b) {
  const auto& ours = *a.value;
  const auto& theirs = *b.value;
  const auto subjects = compare_measured(a, b);
  const auto shared = count_shared(ours.subject, theirs.subject);
  const bool apart = ours.high < theirs.low || theirs.high < ours.low;
  const bool rival_limits = (std::isinf(ours.low) && std::isinf(theirs.low) && ours.high != theirs.high) ||
                            (std::isinf(ours.high) && std::isinf(theirs.high) && ours.low != theirs.low);
  if ((!apart && !rival_limits) || subjects == Subjects::different || (!ours.general && shared == 0))
    return std::nullopt;

  Clash clash{a.claim, b.claim, FindingType::implicit_contradiction, ours.general ? 0.94 : 0.9};
  clash.satisfiable = !apart;
  clash.reason =
      fmt::format("They give different values for {}: {} against {}.{}", ours.general ? ours.measure : "the same thing",
                  ours.text, theirs.text, apart ? "" : " The tighter one meets both.");
  clash.topic = fmt::format("{}|{} {} {}|{} {} {}", ours.measure, ours.low, ours.high, join(ours.subject, " "),
                            theirs.low, theirs.high, join(theirs.subject, " "));
  if (!apart) clash.confidence *= 0.87;
  if (subjects == Subjects::related) {
    const auto all = ours.subject.size() + theirs.subject.size() - shared;
    clash.confidence *= shared >= 2 && 3 * shared >= all ? 0.82 : apart && 3 * shared >= all ? 0.7 : 0;
  } else if (subjects != Subjects::same) {
    const bool first = subjects == Subjects::first_narrower;
    if (!apart && shared < 2 && lies_within(first ? ours : theirs, first ? theirs : ours)) return std::nullopt;
    const bool auxiliary = is_in_auxiliary_language(*a.claim, *b.claim) || is_in_auxiliary_language(*b.claim, *a.claim);
    // Two or more shared words name one thing, and a further word only describes it.
    const bool same_thing = shared >= 2 || (apart && shared == 1 && !ours.general && ours.measure != "seconds" &&
                                            ours.subject.size() + theirs.subject.size() == 3);
    if (auxiliary || !same_thing) clash.type = auxiliary ? FindingType::scope_overlap : FindingType::exception_conflict;
    clash.confidence *= same_thing ? (shared >= 2 ? 0.95 : 0.88) : 0.86;
  }
  // "22 or later" and "22.14 or later" are one demand, put more or less exactly.
  const bool version = ours.measure.ends_with(" version");
  if (version && !apart && (ours.rough || theirs.rough) && std::floor(ours.low / 1e6) == std::floor(theirs.low / 1e6))
    return std::nullopt;
  // "About 200" is 250 put loosely, but not 400.
  const bool far = std::isinf(ours.low) && std::max(ours.high, theirs.high) >= 1.5 * std::min(ours.high, theirs.high);
  if (!version && (ours.rough || theirs.rough)) clash.confidence *= apart || far ? 0.92 : 0.75;
  // A rule that gives several values may mean each for a case that was not understood.
  if (gives_several(a) || gives_several(b)) clash.confidence *= 0.88;
  // A list of values under one heading is a scale, not a quarrel.
  if (in_same_section(*a.claim, *b.claim))
    clash.confidence *=
        subjects == Subjects::same && ours.general &&
                (label_of(*a.claim) == label_of(*b.claim) || label_of(*a.claim).empty() || label_of(*b.claim).empty())
            ? 0.95
            : 0.6;
  clash.confidence *=
      shared_setting(*a.claim, *b.claim,
                     subjects == Subjects::same || (ours.general && a.claim->file != b.claim->file) ? Likeness::same
                                                                                                    : Likeness::close);
  if (!version && (is_in_one_language(*a.claim, *b.claim) || is_in_one_language(*b.claim, *a.claim)))
    clash.confidence *= 0.88;
  // Two exact figures that one file only states are likelier a record of results, or a numbering, than settings.
  const auto is_stated_figure = [](const Measured& stance) {
    return (*stance.claim)->form == Clause::Form::listing && stance.value->low == stance.value->high;
  };
  if (a.claim->file == b.claim->file && is_stated_figure(a) && is_stated_figure(b))
    clash.confidence = std::min(clash.confidence, 0.8);
  // A bare count is as often a report as a rule.
  if (ours.measure.starts_with("number of") && !ours.general) clash.confidence *= 0.88;
  return clash;
}

// Which of two stances comes first must not depend on the order of the files.
bool precedes(const Measured& a, const Measured& b) {
  return std::tie(a.value->low, a.value->high) < std::tie(b.value->low, b.value->high);
}

// A rule with a soft and a hard limit accepts whatever agrees with either.
bool has_agreeing_sibling(const Measured& stance, const Quantity& other) {
  return std::any_of(stance.claim->rule->clauses.begin(), stance.claim->rule->clauses.end(), [&](const Clause& clause) {
    return std::any_of(clause.quantities.begin(), clause.quantities.end(), [&](const Quantity& quantity) {
      return quantity.measure == other.measure && quantity.low == other.low && quantity.high == other.high;
    });
  });
}

}  // namespace

Clashes detect_quantities(const Claims& claims) {
  Stances<const Quantity*> stances;
  for (const auto& claim : claims) {
    for (const auto& quantity : claim->quantities) {
      if (quantity.general || !quantity.subject.empty())
        stances.add({&claim, &quantity}, {quantity.measure}, {quantity.measure}, quantity.subject);
    }
  }
  Clashes clashes;
  stances.for_each_pair([&](const Measured& a, const Measured& b) {
    if (has_agreeing_sibling(a, *b.value) || has_agreeing_sibling(b, *a.value)) return;
    if (auto clash = precedes(a, b) ? judge_quantities(a, b) : judge_quantities(b, a))
      clashes.push_back(std::move(*clash));
  });
  return clashes;
}

}  // namespace rcg::detect
