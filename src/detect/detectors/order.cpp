// Two rules put the same two steps in opposite order.

#include "detect/clash.hpp"
#include "detect/context.hpp"
#include "detect/subjects.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::detect {
namespace {

struct Sequence {
  const Claim* claim;
  Keys first;
  Keys then;
  bool listed = false;  // read from the numbers of a list
};

bool is_vague(const std::string& key) {
  return is_plain_verb(key) || is_adding_verb(key) || vocabulary::is_listed(key, "vague events");
}

// "The code" and "the implementation" say little, but they are all that "tests before code" has.
Keys event_of(const Clause& clause, bool main, Role occasion) {
  Keys keys;
  bool light = false;
  if (main && !is_vague(clause.verb)) keys.push_back(clause.verb);
  for (const auto& phrase : clause.phrases) {
    if (main ? phrase.role > Role::means : phrase.role != occasion) continue;
    for (const auto& term : phrase.terms) {
      light |= vocabulary::is_listed(term.key, "the implementation");
      if (is_essential(term) && !is_vague(term.key) && !contains(keys, term.key)) keys.push_back(term.key);
    }
  }
  if (keys.empty() && (light || (main && clause.verb == "create"))) keys.emplace_back("code");
  return keys;
}

bool same_event(const Keys& a, const Keys& b) {
  const auto shared = count_shared(a, b);
  return shared > 0 && 2 * shared > std::min(a.size(), b.size()) && 3 * shared >= std::max(a.size(), b.size());
}

// Each word of the first step with each of the second.
Keys steps_of(const Keys& first, const Keys& then) {
  Keys steps;
  for (const auto& earlier : first) {
    for (const auto& later : then) steps.emplace_back(earlier).append(">").append(later);
  }
  return steps;
}

void add_stated(const Claim& claim, std::vector<Sequence>& sequences) {
  for (const auto role : {Role::before, Role::after}) {
    Sequence sequence{&claim, event_of(*claim.clause, true, role), event_of(*claim.clause, false, role)};
    if (sequence.first.empty() || sequence.then.empty() || same_event(sequence.first, sequence.then)) continue;
    // "Never A before B" puts B first.
    if ((role == Role::after) != claim.bans()) std::swap(sequence.first, sequence.then);
    sequences.push_back(std::move(sequence));
  }
}

// Each step of a numbered list comes after the earlier ones, unless it is one of them again.
void add_listed(const Claims& claims, std::size_t index, std::vector<Sequence>& sequences) {
  const auto& claim = claims[index];
  const auto event = event_of(*claim.clause, true, Role::after);
  const auto in_list = [&](std::size_t i) { return i < claims.size() && in_same_section(claims[i], claim); };
  auto start = index;
  while (in_list(start - 1) && index - start < 30) --start;
  std::vector<Sequence> found;
  for (auto i = start; in_list(i) && i < index + 30; ++i) {
    const auto& other = claims[i];
    if (i == index || other->step == 0 || !other.demands()) continue;
    auto theirs = event_of(*other.clause, true, Role::after);
    if (same_event(theirs, event)) return;
    if (i < index && other->step < claim->step) found.push_back({&claim, std::move(theirs), event, true});
  }
  sequences.insert(sequences.end(), found.begin(), found.end());
}

}  // namespace

Clashes detect_order(const Claims& claims) {
  std::vector<Sequence> sequences;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const auto& claim = claims[i];
    if (claim->form == Clause::Form::recipe || claim->gate == Clause::Gate::ask_first) continue;
    add_stated(claim, sequences);
    if (claim->step > 1 && claim.demands()) add_listed(claims, i, sequences);
  }
  Stances<const Sequence*> stances;
  for (const auto& sequence : sequences) {
    auto words = sequence.first;
    words.insert(words.end(), sequence.then.begin(), sequence.then.end());
    stances.add({sequence.claim, &sequence}, steps_of(sequence.first, sequence.then),
                sequence.listed ? Keys() : steps_of(sequence.then, sequence.first), std::move(words));
  }
  Clashes clashes;
  stances.for_each_pair([&](const Stance<const Sequence*>& a, const Stance<const Sequence*>& b) {
    const auto& ours = a.value->listed ? *b.value : *a.value;
    const auto& theirs = a.value->listed ? *a.value : *b.value;
    if (!same_event(ours.then, theirs.first) || !same_event(ours.first, theirs.then)) return;
    const bool exact = compare_subjects(ours.first, theirs.then) == Subjects::same &&
                       compare_subjects(ours.then, theirs.first) == Subjects::same;
    const double confidence = (theirs.listed ? (exact ? 0.72 : 0.55)
                               : exact       ? 0.88
                                             : 0.74) *
                              (are_neighbours(*ours.claim, *theirs.claim) && !exact ? 0.7 : 1);
    clashes.push_back({ours.claim, theirs.claim, FindingType::implicit_contradiction,
                       confidence * shared_setting(*ours.claim, *theirs.claim),
                       "They put the same two steps in opposite order."});
  });
  return clashes;
}

}  // namespace rcg::detect
