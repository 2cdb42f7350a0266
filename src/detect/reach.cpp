#include "detect/reach.hpp"

#include <fmt/format.h>

#include <span>

#include "detect/context.hpp"
#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

// A phrase and its alternatives.
using Group = std::span<const Phrase>;

std::vector<Group> groups_of(const Clause& clause) {
  std::vector<Group> groups;
  const Group all = clause.phrases;
  for (std::size_t start = 0, end = 1; start < all.size(); start = end++) {
    while (end < all.size() && all[end].alternative && all[end].role == all[start].role) ++end;
    const auto group = all.subspan(start, end - start);
    if (all[start].role <= Role::after && all[start].role != Role::manner &&
        std::any_of(group.begin(), group.end(), has_essential)) {
      groups.push_back(group);
    }
  }
  return groups;
}

// The group that says what is restricted: the object, or failing that the "with …" or "to …" of a bare verb.
std::size_t key_group(const std::vector<Group>& groups) {
  for (const auto role : {Role::object, Role::means, Role::place}) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (groups[i].front().role == role) return i;
    }
  }
  return groups.size();
}

// Code is surer than the words around it, so it is the head if there is any.
const Term* head_of(const Phrase& phrase) {
  const Term* head = nullptr;
  for (const auto& term : phrase.terms) {
    if (is_essential(term) && (head == nullptr || term.shape >= Shape::code || head->shape < Shape::code)) head = &term;
  }
  return head;
}

double weight_of(const Term& term) { return term.shape == Shape::light ? 0 : term.shape == Shape::word ? 1 : 2; }

double find_in(const Term& term, const Phrase& phrase) {
  double best = contains(phrase.implied, term.key) ? (term.shape == Shape::path   ? 0.95
                                                      : term.shape == Shape::code ? 0.85
                                                                                  : 0.92)
                                                   : 0;
  for (const auto& other : phrase.terms) {
    if (other.key != term.key) continue;
    const bool ours = term.shape >= Shape::code;
    const bool theirs = other.shape >= Shape::code;
    best = std::max(best, ours == theirs || term.shape == Shape::name || other.shape == Shape::name ? 1
                          : ours                                                                    ? 0.66
                                                                                                    : 0.88);
  }
  return best;
}

bool covers(const Command& banned, const Command& run) {
  return banned.words.size() <= run.words.size() &&
         std::equal(banned.words.begin(), banned.words.end(), run.words.begin()) &&
         std::all_of(banned.flags.begin(), banned.flags.end(),
                     [&](const std::string& flag) { return contains(run.flags, flag); });
}

const Command* command_in(const Phrase& phrase, const Clause& clause) {
  for (const auto& command : clause.commands) {
    if (has_text(phrase.text, command.text) || ascii_lower(phrase.text) == command.text) return &command;
  }
  return nullptr;
}

bool has_subject(const Clause& clause) {
  return std::any_of(clause.phrases.begin(), clause.phrases.end(),
                     [](const Phrase& phrase) { return phrase.role == Role::subject; });
}

// Whether doing the action to a thing in `role` is what the restriction's verb speaks of.
double verbs_agree(const Clause& restriction, const Clause& action, Role key_role, Role role) {
  const auto& ours = restriction.verb;
  const auto& theirs = action.verb;
  const bool acted_on = role == Role::object || role == Role::aside || role == Role::label;
  // Editing a part of a file is editing the file.
  if (ours == "modify" && theirs == ours && role == Role::place) return 0.97;
  // "Keep X out of logs" is broken by any verb that gets it there; the place is compared as a limit.
  if (ours == "put" && role == Role::object && !action.rejecting && theirs != ours &&
      std::any_of(restriction.phrases.begin(), restriction.phrases.end(),
                  [](const Phrase& phrase) { return phrase.role == Role::place; }))
    return 0.92;
  if (ours == "commit" && is_adding_verb(theirs) && role == Role::object &&
      std::any_of(action.phrases.begin(), action.phrases.end(),
                  [&](const Phrase& phrase) { return phrase.role == Role::place && phrase.terms.back().key == ours; }))
    return 0.95;
  if (is_plain_verb(ours) && key_role == Role::means && !action.commands.empty() && role == Role::object) return 0.97;
  if (ours == theirs || contains(action.broader_verbs, ours)) {
    if (is_plain_verb(ours) && key_role == Role::object)
      return acted_on || role == Role::means                                   ? 1
             : role == Role::subject && action.form == Clause::Form::directive ? 0.72
                                                                               : 0.62;
    return role == key_role || role >= Role::aside ? 1 : key_role == Role::object && role == Role::purpose ? 0.6 : 0.85;
  }
  if (is_plain_verb(ours) || (is_adding_verb(ours) && key_role == Role::object)) {
    if (key_role != Role::object) return role == key_role && mentions(action, ours) ? 0.8 : 0;
    const bool affirms =
        is_plain_verb(theirs) || is_adding_verb(theirs) || theirs == "set" || theirs == "suggest" || theirs == "import";
    if (role == Role::means) return is_plain_verb(ours) ? 1 : 0.92;
    if (affirms && acted_on)
      return is_plain_verb(ours) || is_adding_verb(theirs) ? 0.97
             : theirs == "run" || theirs == "use" ||
                     (theirs == "have" && action.form == Clause::Form::directive && !has_subject(action))
                 ? 0.68
                 : 0.9;
    if ((action.rejecting && action.gate == Clause::Gate::none) || theirs == "verify") return 0;
    if (role == Role::subject) return 0;
    return acted_on                                                  ? (!is_plain_verb(ours)                     ? 0
                                                                        : restriction.gate != Clause::Gate::none ? 0.9
                                                                        : action.form == Clause::Form::directive ? 0.74
                                                                                                                 : 0.6)
           : role == Role::place && (is_plain_verb(ours) || affirms) ? 0.76
                                                                     : 0;
  }
  if (ours == "modify" && (is_adding_verb(theirs) || theirs == "fix") && role == Role::place) return 0.9;
  if (ours == "modify" && theirs.empty() && role == Role::label && action.form == Clause::Form::directive) return 1;
  // The verb may appear as a noun: "a mock of", "do a force push".
  const bool as_noun = std::any_of(action.phrases.begin(), action.phrases.end(), [&](const Phrase& phrase) {
    return phrase.role <= Role::means && find_in({ours, Shape::word}, phrase) > 0;
  });
  return as_noun && (is_plain_verb(theirs) || is_adding_verb(theirs)) ? 0.9 : 0;
}

bool means_everywhere(const Term& term) {
  return term.key == "code" || term.key == "codebas" || term.key == "project" || term.key == "repository" ||
         term.key == "file" || term.key == "sourc" || term.key == "new" || term.key == "session" ||
         term.key == "exist" || term.key == "explicit";
}

struct Match {
  double score = 0;
  bool exact = false;
};

// `UserId` and `userId`, or `@return` and `@returns`, have one key, but in code they are two names.
bool spelt_apart(const Phrase& a, const Phrase& b) {
  const auto folded = [](const std::string& name) {
    return ascii_lower(name.ends_with('s') ? name.substr(0, name.size() - 1) : name);
  };
  const auto cased = [](const std::string& name) { return std::any_of(name.begin() + 1, name.end(), is_upper); };
  if (a.names.size() == 1 && has_text(b.text, "`") && cased(a.names.front()) && !has_text(a.names.front(), ".") &&
      has_text(ascii_lower(b.text), ascii_lower(a.names.front())) && !has_text(b.text, a.names.front()))
    return true;
  return a.names.size() == 1 && b.names.size() == 1 && has_text(b.text, "`") && a.names != b.names &&
         folded(a.names.front()) == folded(b.names.front());
}

// How well one phrase of the action, with its verb, is an instance of one phrase of the restriction.
Match match_phrase(const Phrase& wanted, const Clause& restriction, const Phrase& found, const Clause& action) {
  const auto* head = head_of(wanted);
  const auto* banned = command_in(wanted, restriction);
  const auto* run = command_in(found, action);
  const auto in_verb = [&](const Term& term) {
    return term.key == action.verb && !is_plain_verb(action.verb) && found.role <= Role::object;
  };
  Match match{std::max(find_in(*head, found), in_verb(*head) ? 0.95 : 0.0), true};
  // `Path` alone is not `path: Path`.
  const bool fragment =
      banned == nullptr && std::count(wanted.terms.begin(), wanted.terms.end(), *head) >
                               std::max<std::ptrdiff_t>(1, std::count(found.terms.begin(), found.terms.end(), *head));
  if (head->shape == Shape::code && (fragment || spelt_apart(wanted, found))) return {};
  if (head->shape == Shape::code && wanted.text != found.text && ascii_lower(wanted.text) == ascii_lower(found.text) &&
      wanted.text.starts_with('`') && found.text.starts_with('`'))
    return {};
  if (match.score == 0 || (banned != nullptr && run != nullptr &&
                           std::none_of(action.commands.begin(), action.commands.end(),
                                        [&](const Command& each) { return covers(*banned, each); }))) {
    return {};
  }
  for (const auto& term : wanted.terms) {
    if (&term == head) continue;
    if (!is_essential(term)) {
      // "Block comments" are not all comments.
      if (&term < head && head->shape == Shape::word && !means_everywhere(term) && !mentions(action, term.key))
        std::tie(match.score, match.exact) = std::pair{match.score * 0.75, false};
      continue;
    }
    const auto here = in_verb(term) ? 1 : find_in(term, found);
    if (here > 0) {
      match.score *= std::max(here, term.shape >= Shape::code && banned != nullptr ? 0 : 0.9);
      continue;
    }
    match.exact = false;
    // Words around code only describe it.
    const bool describes = head->shape >= Shape::code && term.shape < Shape::code;
    const double doubt = &term > head ? 0.8 : 0.92;  // "`lint` warnings" are not `lint`
    // One word of three or more may be put another way.
    const bool spare =
        std::count_if(wanted.terms.begin(), wanted.terms.end(), is_essential) >= 3 && term.shape < Shape::code;
    match.score *= mentions(action, term.key) ? (describes ? 1 : 0.9) : describes ? doubt : spare ? 0.72 : 0;
  }
  const auto extra = [&](const Term& term) {
    return is_essential(term) && find_in(term, wanted) == 0 && !mentions(restriction, term.key);
  };
  const bool narrower = std::any_of(found.terms.begin(), found.terms.end(), extra);
  match.exact &= !narrower && (head->shape < Shape::code || wanted.terms.size() == 1 || wanted.names == found.names ||
                               banned != nullptr);
  if (narrower && run == nullptr && !in_verb(*head)) {
    // "Mock data" is no mock, but "inline comments" are comments.
    const bool modifies = extra(found.terms.back()) && !contains(found.implied, head->key);
    match.score *= head->shape >= Shape::code   ? (modifies ? 0.93 : 1)
                   : modifies                   ? 0.68
                   : head->shape == Shape::name ? 0.95
                                                : 0.85;
  }
  const bool by_verb = in_verb(*head) && find_in(*head, found) == 0;
  // "No mocks" meets "mock it", but "no copying" is seldom about every act of copying.
  if (by_verb && head->shape != Shape::name && !action.whole_act &&
      (restriction.gate == Clause::Gate::none || head->shape != Shape::word))
    match.score *= 0.7;
  if (by_verb && action.verb == "modify") return {};
  // The function `commit()` is not the act of committing.
  if (by_verb && has_text(wanted.text, "(")) return {};
  const bool same_command = banned != nullptr && run != nullptr &&
                            (found.role != Role::subject || action.form == Clause::Form::directive) &&
                            (is_plain_verb(restriction.verb) || restriction.verb == action.verb);
  const bool banned_flag = run != nullptr && head->key.front() == '-' && is_plain_verb(restriction.verb);
  match.score *= same_command || banned_flag ? 1
                 : by_verb ? (is_plain_verb(restriction.verb) || is_adding_verb(restriction.verb) ? 1 : 0)
                           : verbs_agree(restriction, action, wanted.role, found.role);
  // A command is banned as a command, not as the words in it.
  if (banned != nullptr && run == nullptr && banned->words.size() > 1) match.score *= 0.7;
  // A command that carries a word is not what prose about that word means.
  if (run != nullptr && banned == nullptr && (restriction.verb != action.verb || is_plain_verb(action.verb)) &&
      head->key.front() != '-' && head->shape != Shape::path && head->key != "sudo" &&
      head->key != found.terms.front().key) {
    match.score *= 0.65;
  }
  // Two plain words in common prove less when one rule is a mere list item.
  if (head->shape == Shape::word &&
      (restriction.form == Clause::Form::listing || action.form == Clause::Form::listing ||
       (restriction.verb.empty() && !match.exact)))
    match.score *= 0.8;
  if (head->shape == Shape::word && restriction.verb.empty() && restriction.gate == Clause::Gate::none)
    match.score *= 0.9;
  match.score *= found.role == Role::aside   ? 0.75
                 : found.role == Role::label ? (head->shape >= Shape::name ? 0.75 : 0)
                                             : 1;
  return match;
}

// The share of a group, by weight, that the clause mentions.
double share_met(Group group, const Claim& claim) {
  double best = 0;
  for (const auto& phrase : group) {
    double total = 0;
    double met = 0;
    for (const auto& term : phrase.terms) {
      total += weight_of(term);
      const auto is_value = [&](const Facet& facet) { return facet.value == term.key; };
      if (mentions(*claim.clause, term.key) || std::any_of(claim.facets.begin(), claim.facets.end(), is_value))
        met += weight_of(term);
    }
    if (total > 0) best = std::max(best, met / total);
  }
  return best;
}

double verb_weight(const Clause& clause) {
  if (is_plain_verb(clause.verb)) return 0;
  if (is_adding_verb(clause.verb) || clause.verb == "modify" || clause.verb == "remove") return 0.6;
  return clause.whole_act || clause.verb == "mock" ? 2 : 1;
}

bool is_conditional_on_denial(const Clause& clause) {
  return std::any_of(clause.phrases.begin(), clause.phrases.end(), [](const Phrase& phrase) {
    return (phrase.role == Role::when || phrase.role == Role::condition) &&
           std::any_of(phrase.terms.begin(), phrase.terms.end(),
                       [](const Term& term) { return term.key == "not" || term.key == "no"; });
  });
}

bool has_manner(const Clause& clause) {
  return std::any_of(clause.phrases.begin(), clause.phrases.end(),
                     [](const Phrase& phrase) { return phrase.role == Role::manner; });
}

std::size_t essential_count(const Clause& clause) {
  std::size_t count = 0;
  for (const auto& phrase : clause.phrases) {
    if (phrase.role <= Role::after)
      count += static_cast<std::size_t>(std::count_if(phrase.terms.begin(), phrase.terms.end(), is_essential));
  }
  return count;
}

bool is_manual(const Clause& clause) {
  return std::any_of(clause.phrases.begin(), clause.phrases.end(), [](const Phrase& phrase) {
    return phrase.role == Role::manner &&
           (phrase.terms.front().key.starts_with("manual") || phrase.terms.front().key.ends_with("hand"));
  });
}

}  // namespace

bool is_about_anything(const Claim& claim) {
  const auto& verb = claim->verb;
  const auto groups = groups_of(*claim.clause);
  return (is_plain_verb(verb) || verb == "proceed" || verb == "create" || verb == "work" || verb == "complete" ||
          verb == "finish") &&
         key_group(groups) == groups.size();
}

Reach reach(const Claim& restriction, const Claim& action) {
  const auto& ours = *restriction.clause;
  const auto& theirs = *action.clause;
  const auto groups = groups_of(ours);
  const auto key = key_group(groups);
  Reach result;
  double weight = verb_weight(ours);
  const Phrase* matched = nullptr;
  if (key == groups.size()) {
    const bool same = ours.verb == theirs.verb || (contains(theirs.broader_verbs, ours.verb) && ours.verb != "modify");
    result.core = same ? 1 : verbs_agree(ours, theirs, Role::object, Role::object);
    result.exact = same && key_group(groups_of(theirs)) == groups_of(theirs).size();
    result.what = result.key = ours.verb;
  } else {
    for (const auto& wanted : groups[key]) {
      for (const auto& found : theirs.phrases) {
        if (!has_essential(wanted) ||
            (found.role > Role::purpose && found.role != Role::aside && found.role != Role::label))
          continue;
        const auto match = match_phrase(wanted, ours, found, theirs);
        if (match.score <= result.core) continue;
        result = {.core = match.score,
                  .named = head_of(wanted)->shape >= Shape::name,
                  .exact = match.exact,
                  .what = wanted.text,
                  .key = ours.verb};
        matched = &found;
        weight = verb_weight(ours);
        for (const auto& term : wanted.terms) {
          weight += weight_of(term);
          if (is_essential(term)) result.key += " " + term.key;
        }
      }
    }
    // "Never run `git push`" is a ban on pushing, and "destructive actions" takes in deleting.
    const auto* head = head_of(groups[key].front());
    const bool by_command = !ours.commands.empty() && !is_plain_verb(ours.verb) && ours.verb == theirs.verb &&
                            theirs.commands.empty() && ours.commands.front().words.size() <= 2 &&
                            (ours.commands.front().flags.empty() || ours.verb == "force-push") && verb_weight(ours) > 1;
    const bool by_kind = head != nullptr && head->key != "modify" && ours.gate != Clause::Gate::none &&
                         contains(theirs.broader_verbs, head->key) &&
                         (is_plain_verb(ours.verb) || is_adding_verb(ours.verb));
    if (result.core == 0 && (by_command || by_kind)) {
      result = {.core = 0.93, .what = groups[key].front().text, .key = ours.verb};
      weight = 2;
    }
  }
  if (result.core == 0) return result;
  // That both rules speak of asking is evidence in itself.
  if (ours.gate != Clause::Gate::none && theirs.gate != Clause::Gate::none) weight += 1.4;

  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (i == key) continue;
    // A relative clause picks out some of the things banned, even where its words occur in the other rule.
    const bool relative =
        groups[i].front().role == Role::when &&
        !std::any_of(theirs.phrases.begin(), theirs.phrases.end(),
                     [](const Phrase& phrase) { return phrase.role >= Role::when && phrase.role <= Role::after; }) &&
        !result.named;
    const auto role = groups[i].front().role;
    const auto reverse = role == Role::before ? Role::after : Role::before;
    const auto has_role = [&](Role wanted) {
      return std::any_of(theirs.phrases.begin(), theirs.phrases.end(),
                         [&](const Phrase& phrase) { return phrase.role == wanted; });
    };
    if ((role == Role::before || role == Role::after) && has_role(reverse) && !has_role(role)) return {};
    const auto met = std::min(share_met(groups[i], action), relative ? 0.6 : 1);
    result.limits = std::min(result.limits, met);
    weight += met;
  }
  // "If it is valid" and "if it is not" share every word but one.
  if (is_conditional_on_denial(ours) != is_conditional_on_denial(theirs) &&
      groups.size() > (key < groups.size() ? 1U : 0U))
    return {};
  for (const auto& group : groups_of(theirs)) {
    if (!is_limit(group.front().role) || (matched >= group.data() && matched <= &group.back()) ||
        share_met(group, restriction) > 0.5)
      continue;
    result.limited = true;
    result.special |= group.front().role == Role::condition;
  }
  result.exact &= !result.limited && result.limits == 1;
  // Vague words still limit a rule: "for code changes", "in the same file".
  const auto vague_limit = [&](const Phrase& phrase) {
    return is_limit(phrase.role) && phrase.role != Role::subject && !has_essential(phrase) && !phrase.alternative &&
           !std::all_of(phrase.terms.begin(), phrase.terms.end(),
                        [&](const Term& term) { return mentions(theirs, term.key) || means_everywhere(term); });
  };
  if (std::any_of(ours.phrases.begin(), ours.phrases.end(), vague_limit)) result.limits = std::min(result.limits, 0.6);
  const bool vague_object =
      key == groups.size() && std::any_of(ours.phrases.begin(), ours.phrases.end(),
                                          [](const Phrase& phrase) { return phrase.role == Role::object; });
  if (key == groups.size() && !ours.whole_act && ours.verb != "mock" && ours.gate == Clause::Gate::none)
    result.core *= vague_object ? 0.5 : 0.65;
  result.exact &= result.limits == 1;
  // "Never by hand" and "never directly" leave other ways open.
  if (is_manual(ours) && !is_manual(theirs) && theirs.commands.empty()) result.core *= 0.85;
  if (has_manner(ours) && !has_manner(theirs) && !result.named) result.core *= 0.8;
  result.exact &= essential_count(ours) == essential_count(theirs) || groups.size() <= 1;
  if (!is_plain_verb(ours.verb) && ours.commands.empty()) {
    result.what =
        key == groups.size() ? fmt::format("\"{}\"", ours.verb) : fmt::format("\"{}\" for {}", ours.verb, result.what);
  }
  result.strong = result.named ||
                  (ours.whole_act && ours.verb == theirs.verb && result.limits == 1 &&
                   (key == groups.size() || !ours.commands.empty()) &&
                   (result.exact || !theirs.commands.empty() || ours.verb == "force-push")) ||
                  (weight >= 2 && key < groups.size() && ours.verb == theirs.verb && !is_plain_verb(ours.verb)) ||
                  (result.exact && weight >= 1.5 && result.core >= 0.95 && ours.verb == theirs.verb);
  // One common word is too little to say that two rules speak of the same thing.
  result.core *= weight >= 2     ? 1
                 : weight >= 1.5 ? (result.exact ? 1 : 0.88)
                 : weight >= 1   ? (result.exact ? 0.9 : 0.72)
                                 : 0.4;
  return result;
}

void ActionIndex::add(const Claim& claim) {
  const auto post = [&](std::string_view key) {
    auto& claims = by_key_[key];
    if (claims.empty() || claims.back() != &claim) claims.push_back(&claim);
  };
  if (!is_plain_verb(claim->verb)) post(claim->verb);
  for (const auto& verb : claim->broader_verbs) post(verb);
  for (const auto& phrase : claim->phrases) {
    if (phrase.role == Role::topic) continue;
    for (const auto& term : phrase.terms) post(term.key);
    for (const auto& key : phrase.implied) post(key);
  }
}

std::vector<const Claim*> ActionIndex::candidates(const Claim& restriction) const {
  std::vector<const Claim*> found;
  const auto gather = [&](std::string_view key) {
    if (const auto entry = by_key_.find(key); entry != by_key_.end())
      found.insert(found.end(), entry->second.begin(), entry->second.end());
  };
  const auto groups = groups_of(*restriction.clause);
  const auto key = key_group(groups);
  if (key == groups.size() || !restriction->commands.empty()) gather(restriction->verb);
  for (const auto& phrase : key < groups.size() ? groups[key] : Group()) {
    if (const auto* head = head_of(phrase)) gather(head->key);
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  std::erase_if(found, [&](const Claim* claim) { return claim->rule == restriction.rule; });
  return found;
}

}  // namespace rcg::detect
