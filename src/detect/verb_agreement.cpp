#include "detect/verb_agreement.hpp"

#include "detect/context.hpp"
#include "detect/phrases.hpp"
#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

bool is_acted_on(Role role) { return role == Role::object || role == Role::aside || role == Role::label; }

bool is_order(const Clause& clause) { return clause.form == Clause::Form::directive; }

// Different words for one act. 0 if the two are not such a pair.
double same_act_in_other_words(const Clause& restriction, const Clause& action, Role key_role, Role role) {
  const auto& verb = restriction.verb;
  // Editing a part of a file is editing the file.
  if (verb == "modify" && action.verb == verb && role == Role::place) return 0.97;
  if (role != Role::object) return 0;
  // "Keep X out of logs" is broken by any verb that gets it there; the place is compared as a limit.
  const auto is_the_verb = [&](const Phrase& phrase) { return find_in({action.verb, Shape::word}, phrase) > 0; };
  if ((verb == "put" || verb == "expose") && action.verb != verb && !action.rejecting &&
      has_role(restriction, Role::place) &&
      (has_role(action, Role::place) || has_role(action, Role::subject) || any_phrase(restriction, is_the_verb)))
    return 0.92;
  // "Include X in the commit"
  const auto into_commit = [](const Phrase& phrase) {
    return phrase.role == Role::place && phrase.terms.back().key == "commit";
  };
  if (verb == "commit" && is_adding_verb(action.verb) && any_phrase(action, into_commit)) return 0.95;
  // "Never run with X" against a command that holds X.
  return is_plain_verb(verb) && key_role == Role::means && !action.commands.empty() ? 0.97 : 0;
}

// With one verb, what remains is whether the thing plays the same part.
double roles_agree(const Clause& restriction, const Clause& action, Role key_role, Role role) {
  if (is_plain_verb(restriction.verb) && key_role == Role::object) {
    if (is_acted_on(role) || role == Role::means) return 1;
    return role == Role::subject && is_order(action) ? 0.72 : 0.62;
  }
  if (role == key_role || role >= Role::aside) return 1;
  return key_role == Role::object && role == Role::purpose ? 0.6 : 0.85;
}

// The restriction is on using or adding the thing at all, so any verb that wants it there will do.
double wants_the_thing(const Clause& restriction, const Clause& action, Role role) {
  const auto& verb = action.verb;
  const bool on_any_use = is_plain_verb(restriction.verb);
  const bool affirms =
      is_plain_verb(verb) || is_adding_verb(verb) || verb == "set" || verb == "suggest" || verb == "import";
  if (role == Role::means) return on_any_use ? 1 : 0.92;
  if (affirms && is_acted_on(role)) {
    if (on_any_use || is_adding_verb(verb)) return 0.97;
    // Running, using or getting a thing does not add one.
    const bool fetches = verb == "have" && is_order(action) && !has_role(action, Role::subject);
    return verb == "run" || verb == "use" || fetches ? 0.68 : 0.9;
  }
  if ((action.rejecting && action.gate == Clause::Gate::none) || verb == "verify") return 0;
  // Working on a platform is not using it.
  if (role == Role::place && (verb == "work" || verb == "support")) return 0;
  if (role == Role::place) return on_any_use || affirms ? 0.76 : 0;
  if (!is_acted_on(role) || !on_any_use) return 0;
  if (restriction.gate != Clause::Gate::none) return 0.9;
  return is_order(action) ? 0.74 : 0.6;
}

}  // namespace

double verbs_agree(const Clause& restriction, const Clause& action, Role key_role, Role role) {
  const auto& ours = restriction.verb;
  const auto& theirs = action.verb;
  if (const auto same = same_act_in_other_words(restriction, action, key_role, role); same > 0) return same;
  if (ours == theirs || contains(action.broader_verbs, ours)) return roles_agree(restriction, action, key_role, role);
  if (key_role == Role::object && (is_plain_verb(ours) || is_adding_verb(ours)))
    return wants_the_thing(restriction, action, role);
  if (is_plain_verb(ours)) return role == key_role && mentions(action, ours) ? 0.8 : 0;
  if (ours == "modify" && (is_adding_verb(theirs) || theirs == "fix") && role == Role::place)
    return is_order(action) ? 0.85 : 0;
  // "`NEWS`: an entry is required"
  if (ours == "modify" && theirs.empty() && role == Role::label && is_order(action)) return 1;
  // The verb may appear as a noun: "do a force push".
  const bool as_noun = any_phrase(action, [&](const Phrase& phrase) {
    return phrase.role <= Role::means && find_in({ours, Shape::word}, phrase) > 0;
  });
  return as_noun && (is_plain_verb(theirs) || is_adding_verb(theirs)) ? 0.9 : 0;
}

}  // namespace rcg::detect
