#include "detect/reach.hpp"

#include <fmt/format.h>

#include "detect/context.hpp"
#include "detect/phrase_match.hpp"
#include "detect/phrases.hpp"
#include "detect/verb_agreement.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::detect {
namespace {

double weight_of(const Term& term) { return term.shape == Shape::light ? 0 : term.shape == Shape::word ? 1 : 2; }

bool needs_no_object(const Clause& clause) { return clause.whole_act || clause.verb == "mock"; }

double verb_weight(const Clause& clause) {
  if (is_plain_verb(clause.verb)) return 0;
  if (is_adding_verb(clause.verb) || clause.verb == "modify" || clause.verb == "remove") return 0.6;
  return needs_no_object(clause) ? 2 : 1;
}

bool is_routine(const Phrase& phrase, const Term& term) {
  static const auto routine = vocabulary::table("verbs")["traits"].items("routine");
  return phrase.role == Role::when && term.shape == Shape::word && contains(routine, term.key);
}

// The share of a group, by weight, that the claim mentions.
// A word that only repeats one of `known` proves nothing: "jobs that start other jobs".
double share_met(Group group, const Claim& claim, Group known = {}) {
  double best = 0;
  for (const auto& phrase : group) {
    double total = 0;
    double met = 0;
    for (const auto& term : phrase.terms) {
      const auto is_value = [&](const Facet& facet) { return facet.value == term.key; };
      const auto has_it = [&](const Phrase& other) { return contains(other.terms, term); };
      if (std::ranges::any_of(known, has_it)) continue;
      const bool found =
          mentions(*claim.clause, term.key) || std::any_of(claim.facets.begin(), claim.facets.end(), is_value);
      if (!found && is_routine(phrase, term)) continue;
      // "On the same element" is about two things meeting.
      total += term.key == "same" && !found ? 2 : weight_of(term);
      met += found ? weight_of(term) : 0;
    }
    if (has_essential(phrase)) best = std::max(best, total > 0 ? met / total : 0.6);
  }
  return best;
}

bool is_conditional_on_denial(const Clause& clause) {
  return any_phrase(clause, [](const Phrase& phrase) {
    return (phrase.role == Role::when || phrase.role == Role::condition) &&
           any_term(phrase, [](const Term& term) { return term.key == "not" || term.key == "no"; });
  });
}

bool is_manual(const Clause& clause) {
  return any_phrase(clause, [](const Phrase& phrase) {
    const auto& key = phrase.terms.front().key;
    return phrase.role == Role::manner && (key.starts_with("manual") || key.ends_with("hand"));
  });
}

std::ptrdiff_t essential_count(const Clause& clause) {
  std::ptrdiff_t count = 0;
  for (const auto& phrase : clause.phrases) {
    if (phrase.role <= Role::after) count += std::count_if(phrase.terms.begin(), phrase.terms.end(), is_essential);
  }
  return count;
}

class Comparison {
 public:
  Comparison(const Claim& restriction, const Claim& action)
      : restriction_(restriction),
        action_(action),
        ours_(*restriction.clause),
        theirs_(*action.clause),
        groups_(ours_),
        weight_(verb_weight(ours_)) {}

  Reach run() {
    if (groups_.key.empty()) {
      compare_verbs();
    } else {
      compare_objects();
    }
    if (result_.core == 0 || hold_in_opposite_cases()) return {};
    compare_limits();
    compare_manner();
    weigh_evidence();
    if (!is_plain_verb(ours_.verb) && ours_.commands.empty()) {
      result_.what = fmt::format("\"{}\"{}", ours_.own_verb, groups_.key.empty() ? "" : " for " + result_.what);
    }
    return result_;
  }

 private:
  void compare_verbs() {
    const bool same =
        ours_.verb == theirs_.verb || (contains(theirs_.broader_verbs, ours_.verb) && ours_.verb != "modify");
    result_.core = same ? 1 : verbs_agree(ours_, theirs_, Role::object, Role::object);
    result_.exact = same && Groups(theirs_).key.empty();
    result_.what = result_.key = ours_.verb;
    // "Don't validate" has an object that went unsaid.
    if (!needs_no_object(ours_) && (ours_.gate == Clause::Gate::none || is_adding_verb(ours_.verb)) &&
        !(ours_.verb == "create" && ours_.gate != Clause::Gate::none))
      result_.core *= has_role(ours_, Role::object) ? 0.5 : 0.65;
  }

  void compare_objects() {
    for (const auto& wanted : groups_.key) {
      for (const auto& found : theirs_.phrases) {
        const bool comparable = found.role <= Role::purpose || found.role == Role::aside || found.role == Role::label;
        const auto match = comparable && has_essential(wanted) ? match_phrase(wanted, ours_, found, theirs_) : Match{};
        if (match.score > result_.core) take(match, wanted, found);
      }
    }
    if (result_.core > 0 || !names_the_action()) return;
    result_ = {.core = 0.93, .what = groups_.key.front().text, .key = ours_.verb};
    weight_ = 2;
  }

  void take(const Match& match, const Phrase& wanted, const Phrase& found) {
    result_ = {.core = match.score,
               .named = head_of(wanted)->shape >= Shape::name,
               .exact = match.exact,
               .what = wanted.text,
               .key = ours_.verb};
    matched_ = &found;
    weight_ = verb_weight(ours_);
    for (const auto& term : wanted.terms) {
      weight_ += weight_of(term);
      if (is_essential(term)) result_.key += " " + term.key;
    }
  }

  // "Never run `git push`" is a ban on pushing, and "destructive actions" takes in deleting.
  bool names_the_action() const {
    if (!ours_.commands.empty() && ours_.whole_act && ours_.verb == theirs_.verb && theirs_.commands.empty()) {
      const auto& command = ours_.commands.front();
      return command.words.size() <= 2 && (command.flags.empty() || ours_.verb == "force-push");
    }
    const auto* head = head_of(groups_.key.front());
    return head != nullptr && head->key != "modify" && ours_.gate != Clause::Gate::none &&
           contains(theirs_.broader_verbs, head->key) && (is_plain_verb(ours_.verb) || is_adding_verb(ours_.verb));
  }

  // "If it is valid" and "if it is not", or "before X" and "after X", share every word but one.
  bool hold_in_opposite_cases() const {
    if (!groups_.others.empty() && is_conditional_on_denial(ours_) != is_conditional_on_denial(theirs_)) return true;
    return std::any_of(groups_.others.begin(), groups_.others.end(), [&](Group group) {
      const auto role = group.front().role;
      return (role == Role::before || role == Role::after) && !has_role(theirs_, role) &&
             has_role(theirs_, role == Role::before ? Role::after : Role::before);
    });
  }

  void compare_limits() {
    const bool has_occasion = any_phrase(
        theirs_, [](const Phrase& phrase) { return phrase.role >= Role::when && phrase.role <= Role::after; });
    for (const auto group : groups_.others) {
      // A relative clause picks out some of the things banned, even where its words occur in the other rule.
      const bool relative = group.front().role == Role::when && !has_occasion && !result_.named;
      const auto met = std::min(share_met(group, action_, group.front().role == Role::when ? groups_.key : Group()),
                                relative ? 0.6 : 1);
      result_.limits = std::min(result_.limits, met);
      weight_ += met;
    }
    // Vague words still limit a rule: "for code changes", "in the same file".
    const auto unmet = [&](const Term& term) { return !mentions(theirs_, term.key) && !means_everywhere(term); };
    const auto vague_limit = [&](const Phrase& phrase) {
      return is_limit(phrase.role) && phrase.role != Role::subject && !has_essential(phrase) && !phrase.alternative &&
             any_term(phrase, unmet);
    };
    if (any_phrase(ours_, vague_limit)) result_.limits = std::min(result_.limits, 0.6);

    Groups theirs(theirs_);
    if (!theirs.key.empty()) theirs.others.push_back(theirs.key);
    for (const auto group : theirs.others) {
      const bool holds_match =
          std::any_of(group.begin(), group.end(), [&](const Phrase& phrase) { return &phrase == matched_; });
      if (!is_limit(group.front().role) || holds_match || share_met(group, restriction_) > 0.5) continue;
      result_.limited = true;
      result_.special |= group.front().role == Role::condition;
    }
    const bool one_group = groups_.others.size() + (groups_.key.empty() ? 0 : 1) <= 1;
    result_.exact &=
        !result_.limited && result_.limits == 1 && (one_group || essential_count(ours_) == essential_count(theirs_));
  }

  // "Never by hand" and "never directly" leave other ways open.
  void compare_manner() {
    if (is_manual(ours_) && !is_manual(theirs_) && theirs_.commands.empty()) result_.core *= 0.85;
    // A bare `except` is one form of `except`, where running a command directly is just running it.
    const bool one_form = any_phrase(ours_,
                                     [](const Phrase& phrase) {
                                       return phrase.role == Role::manner && phrase.terms.front().key == "bare";
                                     }) &&
                          ours_.commands.empty();
    const bool mediated = has_role(theirs_, Role::means) && theirs_.commands.empty();
    if (has_role(ours_, Role::manner) && !has_role(theirs_, Role::manner) && (!result_.named || one_form || mediated))
      result_.core *= one_form ? 0.65 : 0.8;
  }

  // One common word is too little to say that two rules speak of the same thing.
  void weigh_evidence() {
    // That both rules speak of asking is evidence in itself.
    if (ours_.gate != Clause::Gate::none && theirs_.gate != Clause::Gate::none) weight_ += 1.4;
    const bool bare = groups_.key.empty();
    const bool same_act = ours_.whole_act && result_.limits == 1 && (bare || !ours_.commands.empty()) &&
                          (result_.exact || !theirs_.commands.empty() || ours_.verb == "force-push");
    const bool same_words = (weight_ >= 2 && !bare && !is_plain_verb(ours_.verb)) ||
                            (result_.exact && weight_ >= 1.5 && result_.core >= 0.95);
    result_.strong = result_.named || (ours_.verb == theirs_.verb && (same_act || same_words));
    if (weight_ < 1) {
      result_.core *= 0.4;
    } else if (weight_ < 1.5) {
      result_.core *= result_.exact ? 0.9 : 0.72;
    } else if (weight_ < 2 && !result_.exact) {
      result_.core *= 0.88;
    }
  }

  const Claim& restriction_;
  const Claim& action_;
  const Clause& ours_;
  const Clause& theirs_;
  Groups groups_;
  double weight_;  // of what the two share: a word counts 1, and a name 2
  const Phrase* matched_ = nullptr;
  Reach result_;
};

}  // namespace

bool is_about_anything(const Claim& claim) {
  const auto& verb = claim->verb;
  const bool any_work =
      verb == "proceed" || verb == "create" || verb == "work" || verb == "complete" || verb == "finish";
  return (is_plain_verb(verb) || any_work) && Groups(*claim.clause).key.empty();
}

Reach reach(const Claim& restriction, const Claim& action) { return Comparison(restriction, action).run(); }

}  // namespace rcg::detect
