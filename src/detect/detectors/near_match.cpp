// Two rules take opposite stances in nearly the same words, though their grammar could not be lined up. Words alone are
// weak evidence, so this never blocks.

#include <fmt/format.h>

#include "detect/clash.hpp"
#include "detect/context.hpp"
#include "detect/phrases.hpp"
#include "detect/subjects.hpp"
#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

struct Worded {
  const Claim* claim;
  Keys words;
};

bool is_telling_verb(std::string_view verb) { return !is_plain_verb(verb) && !is_adding_verb(verb); }

// The clause's own words, and if `widely` also its label, its remarks and what its words are instances of.
Keys words_of(const Clause& clause, bool widely) {
  auto words = keys_in(clause, [&](const Phrase& phrase, const Term& term) {
    return is_telling_verb(term.key) && (widely ? phrase.role != Role::exception && phrase.role != Role::topic
                                                : phrase.role <= Role::after && phrase.role != Role::manner);
  });
  const auto add = [&](const std::string& key) {
    if (!contains(words, key)) words.push_back(key);
  };
  if (is_telling_verb(clause.verb)) add(clause.verb);
  for (const auto& phrase : clause.phrases) {
    if (widely && phrase.role < Role::exception) std::for_each(phrase.implied.begin(), phrase.implied.end(), add);
  }
  if (widely) std::for_each(clause.broader_verbs.begin(), clause.broader_verbs.end(), add);
  return words;
}

bool holds_back(const Clause& clause) { return forbids(clause.modality) || clause.gate == Clause::Gate::ask_first; }

// The most of `words` that any one clause of the rule has, among those that hold back or those that do not.
std::size_t most_shared(const Keys& words, const Statement& rule, bool holding_back) {
  std::size_t most = 0;
  for (const auto& clause : rule.clauses) {
    if (holds_back(clause) == holding_back) most = std::max(most, count_shared(words, words_of(clause, true)));
  }
  return most;
}

bool has_denial(const Clause& clause) {
  return any_phrase(clause, [](const Phrase& phrase) {
    return phrase.role <= Role::after &&
           any_term(phrase, [](const Term& term) { return term.key == "not" || term.key == "no"; });
  });
}

// Each says when or what for, in some word that the other lacks.
bool hold_in_other_cases(const Clause& a, const Clause& b) {
  const auto has_own_case = [](const Clause& clause, const Clause& other) {
    return !keys_in(clause, [&](const Phrase& phrase, const Term& term) {
              return phrase.role >= Role::purpose && phrase.role <= Role::condition && phrase.role != Role::manner &&
                     !mentions(other, term.key);
            }).empty();
  };
  return has_own_case(a, b) && has_own_case(b, a);
}

// Few rules waive approval, so fewer words are enough for those.
bool is_enough(const Claim& restriction, const Keys& ours, const Claim& action, const Keys& theirs) {
  const auto shared = count_shared(ours, theirs);
  if (action->gate == Clause::Gate::unasked)
    return shared >= 2 && 2 * shared >= std::min(ours.size(), words_of(*action.clause, false).size());
  const auto key = Groups(*restriction.clause).key;
  const bool same_thing = std::any_of(key.begin(), key.end(), [&](const Phrase& phrase) {
    return has_essential(phrase) && contains(theirs, head_of(phrase)->key);
  });
  const bool same_verb = is_telling_verb(restriction->verb)
                             ? contains(theirs, restriction->verb)
                             : is_plain_verb(restriction->verb) || !is_telling_verb(action->verb);
  if (!same_verb || hold_in_other_cases(*restriction.clause, *action.clause) ||
      action->rejecting != restriction->rejecting || action->exclusive)
    return false;
  if (!restriction.bans()) return same_thing && shared >= 2 && 3 * shared >= 2 * ours.size();
  // "Edit the schema to change the stubs" does not edit them.
  const auto aims =
      keys_in(*action.clause, [](const Phrase& phrase, const Term&) { return phrase.role == Role::purpose; });
  return shared >= 3 && 4 * shared >= 3 * ours.size() && count_shared(ours, aims) + 1 < shared;
}

std::optional<Clash> judge_near_match(const Claim& restriction, const Keys& words, const Claim& action,
                                      const Keys& theirs) {
  const auto shared = count_shared(words, theirs);
  const bool unasked = action->gate == Clause::Gate::unasked;
  if (restriction.rule == action.rule || in_same_section(restriction, action) ||
      !is_enough(restriction, words, action, theirs) || has_denial(*restriction.clause) != has_denial(*action.clause))
    return std::nullopt;
  // The other rule may hold back the same thing, or do what this one advises instead.
  if (most_shared(words, *action.rule, true) >= std::max<std::size_t>(2, shared - 1) ||
      most_shared(words_of(*action.clause, false), *restriction.rule, false) >= shared)
    return std::nullopt;
  return Clash{.a = &restriction,
               .b = &action,
               .confidence = (unasked ? 0.76 : 0.7) *
                             shared_setting(restriction, action, unasked ? Likeness::same : Likeness::close),
               .reason = unasked
                             ? "They seem to speak of the same action: one holds it back, and the other goes ahead "
                               "without asking."
                             : "They seem to speak of the same action: one holds it back, and the other calls for it."};
}

}  // namespace

Clashes detect_near_matches(const Claims& claims) {
  std::vector<Worded> actions;
  ClaimIndex index;
  for (const auto& claim : claims) {
    if (!claim.demands() || claim->form > Clause::Form::statement) continue;
    const auto& action = actions.emplace_back(Worded{&claim, words_of(*claim.clause, true)});
    index.add(claim, action.words, own_words(*claim.clause));
  }
  Clashes clashes;
  for (const auto& claim : claims) {
    if (!holds_back(*claim.clause) || claim->form != Clause::Form::directive || claim->waived || claim->exclusive ||
        !claim->quantities.empty())
      continue;
    const auto words = words_of(*claim.clause, false);
    if (words.size() < 2) continue;
    // Two words must be shared, so the commonest need not be looked up.
    auto sought = words;
    sought.erase(std::max_element(sought.begin(), sought.end(), [&](const std::string& a, const std::string& b) {
      return index.count(a) < index.count(b);
    }));
    for (const auto entry : index.find(claim, sought, own_words(*claim.clause))) {
      const auto& action = actions[entry];
      if (count_shared(words, action.words) < 2) continue;
      if (auto clash = judge_near_match(claim, words, *action.claim, action.words))
        clashes.push_back(std::move(*clash));
    }
  }
  return clashes;
}

}  // namespace rcg::detect
