#include "extract/clause.hpp"

#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

using Form = Claim::Form;

bool is_verb(const Token& token, Token::Form form) {
  return token.kind == Token::Kind::word && token.is_content() && !token.verb.empty() && token.form == form;
}

std::optional<Role> role_opened_by(const Token& token, const Token& next) {
  if (token.lower == "as" && is_name(next)) return Role::means;
  switch (token.part) {
    case Part::place:
    case Part::without:
    case Part::relative:
      return Role::place;
    case Part::to:
      return is_verb(next, Token::Form::base) && !next.nounlike ? Role::purpose : Role::place;
    case Part::purpose:
      return Role::purpose;
    case Part::means:
      return Role::means;
    case Part::when:
      return Role::when;
    case Part::condition:
      return Role::condition;
    case Part::before:
    case Part::until:
      return Role::before;
    case Part::after:
      return Role::after;
    case Part::unless:
      return Role::exception;
    default:
      return std::nullopt;
  }
}

std::size_t take_mood(Clause& clause, TokenView tokens, std::size_t i) {
  for (; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.plays(Part::every) || is_predicate(token)) break;
    if (token.plays(Part::past)) clause.is_void = true;
    // "Never, ever …"
    const bool is_pause = token.is(",") && clause.mood.is_marked();
    if (!clause.mood.take(token) && !is_pause && !token.plays(Part::filler, Part::auxiliary, Part::past)) break;
  }
  return i;
}

// "Using X" and "the use of X" are both the verb and its object.
void read_as_act(Clause& clause, TokenView words) {
  const Token& first = at(words, 0);
  if (is_verb(first, Token::Form::gerund) || (!first.verb.empty() && at(words, 1).plays(Part::of))) {
    clause.verb = first;
    words = words.subspan(at(words, 1).plays(Part::of) ? 2 : 1);
  } else if (first.plays(Part::means)) {
    words = words.subspan(1);
  } else if (words.size() == 1 && !first.verb.empty() && first.shape != Term::Shape::name) {
    clause.verb = first;
    return;
  }
  add_spans(clause, words, Role::object);
}

void read_verb(Clause& clause, TokenView words) {
  clause.verb = words.front();
  // "Write no comments"
  const bool has_no = at(words, 1).lower == "no" && !clause.mood.negative && at(words, 2).is_content() &&
                      vocabulary::is_listed(clause.family(), "presence");
  if (has_no) clause.mood.take(words[1]);
  add_spans(clause, words.subspan(has_no ? 2 : 1), Role::object);
}

// What follows "is" or "must be".
void read_predicate(Clause& clause, TokenView subject, TokenView rest) {
  rest = rest.subspan(take_mood(clause, rest, 0));
  const Token& first = at(rest, 0);
  if (is_predicate(first)) {
    clause.mood.take(first);
    clause.form = Form::order;
    read_as_act(clause, subject);
    if (first.plays(Part::unchanged) && at(subject, subject.size() - 1).commands.empty())
      clause.verb = verb_named("modify");
    add_spans(clause, rest.subspan(1), Role::place);
  } else if (is_verb(first, Token::Form::past) || (is_verb(first, Token::Form::base) && first.verb == "run")) {
    // "X is never committed" is how a ban is worded in a description.
    if (clause.mood.negative && any_plays(clause.tokens, Part::never)) clause.form = Form::order;
    clause.verb = first;
    add_spans(clause, subject, Role::object);
    add_spans(clause, rest.subspan(1), Role::means);
  } else if (first.plays(Part::approval) && clause.form == Form::order) {  // "X must be approved"
    clause.verb = verb_named("have");
    add_spans(clause, subject, Role::subject);
    add_spans(clause, rest, Role::object);
  } else {
    add_spans(clause, subject, Role::subject);
    add_spans(clause, rest, Role::object);
  }
}

void read_with_subject(Clause& clause, TokenView words, std::size_t finite) {
  const TokenView subject = words.first(finite);
  const bool is_denied = clause.mood.negative;  // "No flush is needed"
  const std::size_t verb = take_mood(clause, words, finite);
  const bool has_modal = std::any_of(words.begin() + finite, words.begin() + verb, [](const Token& token) {
    return is_modal(token) && !token.plays(Part::negation, Part::may);
  });
  const bool is_permission = at(words, finite).lower == "may";
  clause.form = has_modal || is_permission ? Form::order : Form::description;
  if (at(words, verb).plays(Part::copula)) {
    read_predicate(clause, subject, words.subspan(verb + 1));
  } else if (is_predicate(at(words, verb))) {
    read_predicate(clause, subject, words.subspan(verb));
  } else if (verb < words.size()) {
    add_spans(clause, subject, Role::subject);
    read_verb(clause, words.subspan(verb));
    clause.is_void |= (is_denied && clause.form != Form::order) || at(words, finite).lower == "will";
  }
}

// "Keep X out of Y" is "do not put X in Y", and out of git is not committed.
void turn_keeping_out(Clause& clause) {
  const auto place = std::ranges::find_if(clause.spans, [](const Span& span) {
    return span.tokens.front().lower == "out of" || span.tokens.front().lower == "off";
  });
  const bool keeps =
      clause.verb ? vocabulary::is_listed(clause.verb->lower, "verbs of state") : clause.has(Role::subject);
  if (place == clause.spans.end() || !keeps || clause.mood.negative) return;
  const bool is_git = vocabulary::is_listed(place->tokens.back().key, "version control");
  if (is_git) clause.spans.erase(place);
  for (Span& span : clause.spans) span.role = span.role == Role::subject ? Role::object : span.role;
  clause.verb = verb_named(is_git ? "commit" : "put");
  clause.form = Form::order;
  clause.mood.take({.part = Part::never});
}

// Opposites share a verb: "skip X" is "do not use X", and "leave X alone" is "do not modify X".
void turn_opposites(Clause& clause) {
  if (!clause.verb) return;
  // "Leave it disabled" is "disable it".
  if (!clause.spans.empty() && vocabulary::is_listed(clause.verb->lower, "verbs of state")) {
    Tokens& object = clause.spans.front().tokens;
    if (object.size() > 1 && is_verb(object.back(), Token::Form::past)) {
      clause.verb = object.back();
      object.pop_back();
    }
  }
  const bool is_left_alone =
      vocabulary::is_listed(clause.verb->lower, "verbs of state") && any_plays(clause.tokens, Part::unchanged);
  const std::string_view opposite = is_left_alone ? "modify" : clause.verb->opposite;
  // "Never skip the hooks with `--no-verify`" is a ban on the flag.
  if (opposite.empty() || (clause.mood.negative && (clause.has(Role::means) || clause.spans.empty()))) return;
  clause.verb = verb_named(opposite);
  clause.mood.negative = !clause.mood.negative;
}

}  // namespace

bool Mood::take(const Token& token) {
  const auto set = [&](Strength wanted) { strength = strength == Strength::unmarked ? wanted : strength; };
  if (negative && (token.plays(Part::always, Part::required) || (token.plays(Part::must) && token.lower != "must"))) {
    waived = true;  // "not always", "never have to", "not required"
  } else if (token.plays(Part::optional, Part::waiver)) {
    waived = !negative;
    negative = !negative;
    set(Strength::must);
  } else if (is_negative(token) || token.plays(Part::banned, Part::unchanged)) {
    negative = token.plays(Part::banned) ? !negative : true;
    if (strength == Strength::may) strength = Strength::must;
    set(token.plays(Part::avoid) ? Strength::should : Strength::must);
  } else if (token.plays(Part::must, Part::always, Part::required)) {
    universal |= token.plays(Part::always);
    set(Strength::must);
  } else if (token.plays(Part::should, Part::prefer, Part::preferred)) {
    set(Strength::should);
  } else if (token.plays(Part::may, Part::permitted)) {
    set(Strength::may);
  } else {
    universal |= token.plays(Part::every);
    exclusive |= token.plays(Part::only);
    hedged |= token.plays(Part::hedge);
    unasked |= token.plays(Part::unasked);
    direct |= token.plays(Part::manner);
    return token.plays(Part::every, Part::only, Part::hedge, Part::unasked, Part::manner);
  }
  return true;
}

std::size_t find_finite(TokenView tokens) {
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const Token& before = tokens[i - 1];
    const Token& next = at(tokens, i + 1);
    if (token.after_hyphen) continue;
    if (token.plays(Part::relative, Part::when, Part::condition, Part::unless, Part::until, Part::reason)) break;
    if (i == 1 && token.plays(Part::before, Part::after)) break;
    if (before.plays(Part::determiner, Part::to, Part::conjunction, Part::disjunction) || is_preposition(before) ||
        before.kind == Token::Kind::punctuation)
      continue;
    if (token.plays(Part::copula, Part::auxiliary, Part::past, Part::never, Part::always, Part::must, Part::should,
                    Part::may, Part::waiver))
      return i;
    // "Flush not needed", "Docstrings required"
    if (is_predicate(token.plays(Part::negation) ? next : token) &&
        !at(tokens, i + 1 + (is_negative(token) ? 1 : 0)).is_content() && !token.plays(Part::unchanged))
      return i;
    const bool takes_object = next.plays(Part::determiner, Part::every) || is_code(next);
    if (is_verb(token, Token::Form::plural) && i + 1 < tokens.size() && (!token.nounlike || takes_object)) return i;
    const bool follows_plural = before.form == Token::Form::plural || is_code(before);
    if (is_verb(token, Token::Form::base) && follows_plural && i + 1 < tokens.size() &&
        (!token.nounlike || token.verb == "put"))
      return i;
  }
  return tokens.size();
}

bool is_imperative(TokenView tokens, std::size_t i) {
  const Token& token = at(tokens, i);
  const Token& next = at(tokens, i + 1);
  if (token.plays(Part::ask)) return true;
  if (!is_verb(token, Token::Form::base) || next.after_hyphen || next.plays(Part::of, Part::copula)) return false;
  if (!token.nounlike || next.plays(Part::determiner, Part::every, Part::pronoun, Part::unasked)) return true;
  return i + 1 < tokens.size() && find_finite(tokens.subspan(i)) == tokens.size() - i;
}

void add_spans(Clause& clause, TokenView tokens, Role first) {
  if (tokens.empty()) return;
  Span span{first};
  span.tokens.reserve(tokens.size());
  clause.spans.reserve(4);
  bool is_in_subclause = false;
  const auto close = [&](Role next) {
    if (std::ranges::any_of(span.tokens, [](const Token& token) { return !is_preposition(token); }))
      clause.spans.push_back(span);
    span.role = next;
    span.tokens.clear();
  };
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    // "A trailer naming the agent"
    const bool is_participle = is_verb(token, Token::Form::gerund) && at(tokens, i - 1).is_content() &&
                               at(tokens, i + 1).plays(Part::determiner, Part::relative);
    const bool is_position = token.lower == "above" || token.lower == "below";
    const auto role = is_position || is_participle || token.lower == "locally"
                          ? Role::place
                          : role_opened_by(token, at(tokens, i + 1));
    // "that" is as often a determiner, and "under" a bound.
    const bool is_small_word = (token.plays(Part::relative) && span.tokens.empty()) ||
                               ((token.plays(Part::place, Part::to) || is_position) && is_number(at(tokens, i + 1)));
    const bool parts_a_list = token.is(",") || token.is("+") || token.plays(Part::conjunction, Part::disjunction);
    const bool is_proviso = token.plays(Part::without) && any_plays(tokens.subspan(i), Part::ask, Part::approval);
    if (role && !is_small_word && (!is_in_subclause || *role >= Role::when || is_proviso)) {
      close(*role);
      is_in_subclause = opens_subclause(token) || (token.plays(Part::to) && *role == Role::purpose);
      if (*role != Role::means) span.tokens.push_back(token);
    } else if (parts_a_list && span.role <= Role::means) {
      close(span.role);
    } else if (token.plays(Part::never) && i + 1 == tokens.size()) {  // "… under no circumstances"
      clause.mood.take(token);
    } else if (is_in_subclause || is_modal(token) || is_predicate(token) || !clause.mood.take(token)) {
      span.tokens.push_back(token);
    } else if (!token.aside.empty() && !span.tokens.empty()) {
      add_aside(span.tokens.back(), token.aside, *token.arena);
    }
  }
  close(first);
}

void parse_action(Clause& clause) {
  clause.form = Form::order;
  const Token& first = at(clause.tokens, 0);
  if (first.kind == Token::Kind::word && (first.shape <= Term::Shape::word || !first.verb.empty())) {
    read_verb(clause, clause.tokens);
  } else {
    add_spans(clause, clause.tokens, Role::object);
  }
  turn_opposites(clause);
}

void parse_clause(Clause& clause) {
  const TokenView tokens = clause.tokens;
  std::size_t start = take_mood(clause, tokens, 0);
  const bool is_addressed = at(tokens, start).plays(Part::addressee);
  if (is_addressed) start = take_mood(clause, tokens, start + 1);
  const TokenView words = tokens.subspan(start);
  const Token& first = at(words, 0);
  const Token& opener = at(tokens, start - 1);
  // After these a noun follows; after any other word of mood a verb does, known or not.
  const bool wants_noun = opener.plays(Part::no, Part::avoid, Part::prefer, Part::manner) || first.after_hyphen;
  const bool wants_verb = (clause.mood.is_marked() || is_addressed) && !wants_noun;
  const bool can_be_verb = first.kind == Token::Kind::word && first.is_content() && first.form == Token::Form::base &&
                           (first.shape <= Term::Shape::word || !first.verb.empty()) && !first.foreign;

  if (opener.lower == "nothing" && first.plays(Part::copula) && !at(words, 1).verb.empty()) {
    clause.form = Form::order;
    read_predicate(clause, {}, words.subspan(1));
  } else if (first.plays(Part::copula, Part::relative) || (first.plays(Part::pronoun) && !wants_verb)) {
    add_spans(clause, words, Role::object);
    clause.is_void = true;
  } else if ((is_imperative(words, 0) && !wants_noun) ||
             (wants_verb && can_be_verb && (!first.verb.empty() ? !opener.plays(Part::must) : words.size() > 1) &&
              (!first.verb.empty() || find_finite(words) == words.size()))) {
    clause.form = Form::order;
    read_verb(clause, words);
  } else if (const auto finite = find_finite(words); finite < words.size()) {
    const bool is_ensured = clause.mood.strength == Mood::Strength::must && !clause.mood.negative;
    read_with_subject(clause, words, finite);
    if (is_ensured) clause.form = Form::order;
  } else if (is_verb(first, Token::Form::plural) && words.size() > 1 && !first.nounlike) {
    clause.form = Form::description;
    read_verb(clause, words);
  } else {
    if (clause.mood.is_marked()) clause.form = Form::order;
    // In "avoid unnecessary casts" it is an adjective.
    const bool is_verdict = is_predicate(first) && !clause.mood.is_marked();
    if (is_verdict) clause.mood.take(first);
    if (wants_verb && can_be_verb && !first.verb.empty()) {
      read_verb(clause, words);
    } else {
      read_as_act(clause, words.subspan(is_verdict ? 1 : 0));
    }
  }
  turn_keeping_out(clause);
  turn_opposites(clause);
}

}  // namespace rcg::extract
