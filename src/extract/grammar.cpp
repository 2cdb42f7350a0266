#include "extract/grammar.hpp"

#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

using Form = Clause::Form;

bool is_verb(const Token& token) {
  return !token.verb.empty() && token.kind == Token::Kind::word && token.plays(Part::none, Part::ask);
}

bool means_the_project(const Token& token) {
  return vocabulary::is_listed(token.key, "the project") || token.lower == "codebase";
}

// Once a subordinate clause has begun, its prepositions belong to it.
bool is_subordinate(Role role) { return role >= Role::when; }

std::optional<Role> role_opened_by(const Token& token, const Token& next, const Token& then) {
  switch (token.part) {
    case Part::place:
    case Part::over:
      return Role::place;
    case Part::at_least:
    case Part::at_most:
      if ((token.lower == "above" || token.lower == "below") && next.plays(Part::determiner, Part::every))
        return Role::place;
      return std::nullopt;
    case Part::to:
      return is_verb(next) && next.form == Token::Form::base &&
                     (!next.nounlike || then.plays(Part::determiner, Part::every))
                 ? Role::purpose
                 : Role::place;
    case Part::purpose:
      return Role::purpose;
    case Part::means:
      return Role::means;
    case Part::when:
    case Part::relative:
    case Part::addressee:
      return Role::when;
    case Part::condition:
    case Part::until:
      return Role::condition;
    case Part::before:
      return Role::before;
    case Part::after:
      return Role::after;
    case Part::unless:
      return Role::exception;
    case Part::example:
      return Role::aside;
    default:
      return std::nullopt;
  }
}

class Chunker {
 public:
  Chunker(Draft& draft, Role role) : draft_(draft), first_(draft.spans.size()) { span_.role = role; }

  void run(TokenView tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) take(tokens[i], at(tokens, i + 1), at(tokens, i + 2));
    close();
    share_heads();
    if (!manner_.empty()) draft_.spans.push_back({.role = Role::manner, .tokens = manner_});
  }

 private:
  void close() {
    append(span_.tokens, std::exchange(head_, {}));
    span_.sole = only_ && span_.role != Role::object && !span_.tokens.empty();
    if (!span_.tokens.empty()) draft_.spans.push_back(span_);
    span_.tokens.clear();
    span_.alternative = false;
  }

  void open(Role role) {
    close();
    span_.absent = false;
    if (span_.role == Role::topic || span_.role == Role::label) return;
    if (!is_subordinate(span_.role) || (role > Role::when && span_.role != Role::exception)) span_.role = role;
  }

  void take(const Token& token, const Token& next, const Token& then) {
    const bool main = !is_subordinate(span_.role);
    if (token.is(",") || token.is("+") || token.lower == "nor" || token.plays(Part::conjunction, Part::disjunction)) {
      const bool listed = !span_.tokens.empty() || !head_.empty() || span_.alternative;
      close();
      span_.alternative = listed;
    } else if (token.plays(Part::without) || (token.plays(Part::no) && span_.role == Role::means)) {
      open(Role::means);
      span_.absent = main;
    } else if (token.lower == "using" && next.shape >= Term::Shape::name && draft_.verb &&
               (span_.role == Role::before || span_.role == Role::after)) {
      // "Build it after each change using X": the means is the order's own.
      close();
      span_.role = Role::means;
    } else if (const auto role = role_opened_by(token, next, then)) {
      open(*role);
    } else if (token.lower == "free" && token.after_hyphen && main && !span_.tokens.empty()) {
      // "emoji-free"
      auto lacking = std::move(span_.tokens.back());
      span_.tokens.pop_back();
      close();
      draft_.spans.push_back({.role = Role::means, .absent = true, .tokens = {std::move(lacking)}});
    } else if (token.plays(Part::of)) {
      // In "the name of the file" the head comes first.
      append(head_, std::exchange(span_.tokens, {}));
    } else if (token.plays(Part::manner) && main) {
      manner_.push_back(token);
    } else if (token.plays(Part::every) && main && !span_.tokens.empty() &&
               (next.kind == Token::Kind::number || then.unit.name == "second" || next.unit.name == "second")) {
      open(Role::aside);  // "every few seconds"
    } else if (token.plays(Part::every)) {
      // A ban on "all X" leaves some X allowed.
      if (main && draft_.mood.negative && token.lower == "all" && span_.role == Role::object) {
        span_.tokens.push_back({.text = token.text, .lower = token.lower, .key = "full"});
      }
      draft_.mood.universal = true;
    } else if (token.plays(Part::only, Part::hedge, Part::always)) {
      if (main || token.part == Part::hedge) draft_.mood.take(token);
      only_ |= main && token.plays(Part::only);
    } else if (token.plays(Part::pronoun) || token.lower == "these" || token.lower == "those") {
      const bool alone = !next.is_content() || (next.shape == Term::Shape::light && !means_the_project(next));
      draft_.pronoun |= alone && !vocabulary::is_listed(token.lower, "pronouns of place") && span_.role <= Role::object;
    } else if (token.kind != Token::Kind::punctuation &&
               (is_content(token, main) || (token.plays(Part::banned) && next.is_content()))) {
      // "Files listed by …": the participle starts a relative clause.
      if (token.form == Token::Form::past && !span_.tokens.empty() && !token.after_hyphen && !next.is_content() &&
          main) {
        open(Role::when);
      }
      span_.tokens.push_back(token);
    }
  }

  static bool is_content(const Token& token, bool main) {
    if (is_negative(token)) return !main;
    return token.part == Part::none ||
           token.plays(Part::approval, Part::ask, Part::exception, Part::outranks, Part::optional);
  }

  // In "public or exported functions" the first item borrows the last one's head.
  void share_heads() {
    auto& spans = draft_.spans;
    for (auto i = spans.size(); i-- > first_ + 1;) {
      if (!spans[i].alternative || spans[i].tokens.size() < 2 || spans[i - 1].role != spans[i].role) continue;
      const auto& head = spans[i].tokens.back();
      auto& earlier = spans[i - 1].tokens;
      const auto& last = earlier.back();
      const bool modifier =
          earlier.size() == 1 && last.form != Token::Form::plural && last.form != Token::Form::gerund &&
          (last.shape <= Term::Shape::word || (!last.commands.empty() && !spans[i].tokens.front().commands.empty()));
      if (modifier && head.form == Token::Form::plural && head.shape < Term::Shape::name) {
        earlier.push_back(head);
      }
    }
    // In "hardcoded secrets or tokens" the later items borrow the first one's participle.
    for (auto i = first_ + 1; i < spans.size(); ++i) {
      const auto& first = spans[i - 1].tokens.front();
      if (spans[i].alternative && spans[i].tokens.size() == 1 && spans[i].tokens.front().shape == Term::Shape::word &&
          spans[i - 1].tokens.size() > 1 && first.form == Token::Form::past) {
        spans[i].tokens.insert(spans[i].tokens.begin(), first);
      }
    }
  }

  Draft& draft_;
  std::size_t first_;
  Span span_;
  Tokens head_;
  Tokens manner_;
  bool only_ = false;
};

struct VerbGroup {
  std::size_t end = 0;
  bool copula = false;
  bool addressed = false;  // "you", "we"
};

// Consumes modals, negations and adverbs.
VerbGroup read_verb_group(Draft& draft, TokenView tokens, std::size_t i) {
  VerbGroup group;
  for (; i < tokens.size(); ++i) {
    const auto& token = tokens[i];
    const auto& next = at(tokens, i + 1);
    // "Required fields" and "deprecated APIs" are noun phrases.
    if (is_predicate(token) && !group.copula && next.is_content()) break;
    if (token.plays(Part::unchanged)) break;
    if (token.plays(Part::manner) && (token.lower.ends_with("ly") || is_verb(next))) {
      draft.spans.push_back({.role = Role::manner, .tokens = {token}});
    } else if (token.plays(Part::copula) ||
               (token.lower.starts_with("get") && is_verb(next) && next.form == Token::Form::past)) {
      group.copula = true;
    } else if (token.plays(Part::addressee)) {
      group.addressed = true;
    } else if (token.plays(Part::to) && (draft.mood.marked || group.addressed) && is_verb(next)) {
      group.copula = false;
    } else if (!draft.mood.take(token) && !token.plays(Part::auxiliary) && skip_adverbs(tokens, i) == i &&
               !(token.plays(Part::every) && group.copula)) {
      break;
    }
  }
  group.end = i;
  return group;
}

void read_verb_and_rest(Draft& draft, TokenView tokens, std::size_t i, Role role) {
  draft.verb = tokens[i++];
  // "Stop using X"
  if (draft.verb->lower == "stop" && at(tokens, i).form == Token::Form::gerund && is_verb(tokens[i])) {
    draft.mood.negate();
    draft.verb = tokens[i++];
  }
  // "Leave the flag off"
  const auto particle = find_token(tokens, i, [](const Token& token) {
    return token.lower == "out" || is_preposition(token) || opens_subclause(token);
  });
  const auto& word = at(tokens, particle).lower;
  const bool leaves = vocabulary::is_listed(draft.verb->lower, "leave");
  if (word == "behind" && leaves && !draft.mood.negative) draft.verb->verb = "keep";
  if (word == "off" && vocabulary::is_listed(draft.verb->lower, "stay") && particle + 1 == tokens.size())
    draft.verb->verb = "disable";
  if (vocabulary::is_listed(word, "particles of omission")) {
    if (leaves && draft.verb->verb == "add") draft.verb->verb = "skip";
    if (vocabulary::is_listed(draft.verb->verb, "switching")) draft.verb->verb = "disable";
  }
  // "Keep it disabled"
  const auto state = find_token(
      tokens, i + 1, [](const Token& token) { return !token.is_content() || token.form == Token::Form::past; });
  if (const auto family = at(tokens, state).verb;
      (family == "enable" || family == "disable") && vocabulary::is_listed(draft.verb->lower, "verbs of state")) {
    draft.verb->verb = family;
    Tokens rest(tokens.begin() + static_cast<std::ptrdiff_t>(i), tokens.end());
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(state - i));
    add_spans(draft, rest, role);
    return;
  }
  // "Use it under no circumstances"
  if (tokens.back().plays(Part::never) && !draft.mood.negative && std::ranges::none_of(tokens, opens_subclause))
    draft.mood.take(tokens.back());
  // "Write no tests", "use neither"
  if (at(tokens, i).lower == "neither" ||
      (at(tokens, i).plays(Part::no) && !at(tokens, i + 1).plays(Part::at_least, Part::at_most)))
    draft.mood.take(tokens[i++]);
  add_spans(draft, tokens.subspan(i), role);
}

// The subject of a passive or of "is forbidden" is what is acted on.
void read_subject_as_object(Draft& draft, TokenView subject) {
  if (!draft.verb && is_verb(at(subject, 0)) && subject.front().form == Token::Form::gerund && subject.size() > 1) {
    read_verb_and_rest(draft, subject, 0, Role::object);
  } else {
    add_spans(draft, subject, Role::object);
  }
}

void read_with_subject(Draft& draft, TokenView tokens, std::size_t start, std::size_t finite) {
  const auto subject = tokens.subspan(start, finite - start);
  const auto group = read_verb_group(draft, tokens, finite);
  const auto between = tokens.subspan(finite, group.end - finite);
  const bool judged = std::any_of(between.begin(), between.end(), is_predicate);
  const bool ordered = judged || any_plays(tokens.first(group.end), Part::must, Part::should, Part::always, Part::never,
                                           Part::avoid, Part::prefer);
  // "It rewrites every file" gives a reason.
  if (!ordered && subject.size() == 1 && subject.front().plays(Part::pronoun, Part::relative)) draft.certainty *= 0.3;
  draft.form =
      ordered || (any_plays(between, Part::may) && between.front().lower != "can") ? Form::directive : Form::statement;
  // "Some views still use X" reports what is, and "X cannot run" what is possible.
  const bool reports = std::any_of(tokens.begin(), tokens.begin() + static_cast<std::ptrdiff_t>(group.end),
                                   [](const Token& token) { return vocabulary::is_listed(token.lower, "reporting"); });
  if (draft.form == Form::statement)
    draft.certainty *= reports                                                                              ? 0.5
                       : draft.mood.negative && at(subject, subject.size() - 1).form != Token::Form::plural ? 0.8
                                                                                                            : 1;
  const auto& head = at(tokens, group.end);
  const auto rest = tokens.subspan(group.end);
  const bool participle =
      is_verb(head) && (head.form == Token::Form::past || (!head.nounlike && head.form == Token::Form::base));
  if (judged && is_verb(head) && at(tokens, group.end - 1).plays(Part::to)) {
    add_spans(draft, subject, Role::subject);
    draft.pronoun = false;
    // "Agents are not allowed to …"
    read_verb_and_rest(draft, tokens, group.end, Role::object);
  } else if (judged || head.plays(Part::unchanged)) {
    read_subject_as_object(draft, subject);
    add_spans(draft, rest, Role::purpose);
  } else if (participle && (group.copula || head.form == Token::Form::past)) {
    draft.passive = true;
    add_spans(draft, subject, Role::object);
    read_verb_and_rest(draft, tokens, group.end, Role::means);
  } else if (is_verb(head) && !group.copula) {
    // "Tests go in …" says where to put them.
    draft.passive = (head.verb == "put" && is_preposition(at(tokens, group.end + 1))) ||
                    (between.size() == 1 && between.front().plays(Part::may) &&
                     between.front().lower.ends_with(" to") && group.end + 1 == tokens.size());
    add_spans(draft, subject, draft.passive ? Role::object : Role::subject);
    read_verb_and_rest(draft, tokens, group.end, Role::object);
  } else {
    add_spans(draft, subject, Role::subject);
    add_spans(draft, rest, Role::object);
    // A verb that the vocabulary lacks cannot be compared, nor told from its object.
    if (!group.copula && head.is_content() && head.kind == Token::Kind::word) draft.certainty *= 0.9;
  }
}

// "Changelog updated" on a checklist is an order to update it.
bool is_checked_off(TokenView tokens) {
  return at(tokens, 0).shape >= Term::Shape::name && vocabulary::is_listed(at(tokens, 1).lower, "checked off") &&
         at(tokens, 2).lower != "by" && !at(tokens, 2).is_content() && !any_plays(tokens, Part::unasked);
}

Draft parse_tokens(TokenView tokens) {
  Draft draft;
  draft.tokens.assign(tokens.begin(), tokens.end());
  const auto group = read_verb_group(draft, tokens, 0);
  const auto start = group.end;
  const auto& first = at(tokens, start);
  const auto opening = tokens.first(start);
  // After "never" a verb is sure to follow; after "no", "ensure" or "avoid" a noun may.
  const bool verb_due =
      group.addressed || any_plays(opening, Part::never, Part::always, Part::auxiliary, Part::should, Part::may);
  const bool noun_due = any_plays(opening, Part::no, Part::prefer, Part::avoid) && !any_plays(opening, Part::to) &&
                        !(start > 0 && tokens[start - 1].lower.ends_with(" to"));
  const bool base = is_verb(first) && first.form == Token::Form::base && !at(tokens, start + 1).after_hyphen;
  const bool gerund = is_verb(first) && first.form == Token::Form::gerund && !at(tokens, start + 1).after_hyphen &&
                      start + 1 < tokens.size();
  const bool subjectless = is_verb(first) && first.form == Token::Form::plural && !first.nounlike &&  // "Uses X"
                           !at(tokens, find_finite(tokens, start)).plays(Part::copula, Part::must, Part::should);
  const auto finite = find_finite(tokens, start);

  if ((base && verb_due) || (is_imperative(tokens, start) && !(noun_due && first.nounlike)) ||
      (gerund && finite == tokens.size())) {
    read_verb_and_rest(draft, tokens, start, Role::object);
    draft.form = gerund && !draft.mood.marked ? Form::listing : Form::directive;
  } else if (group.copula && is_verb(first) && first.form == Token::Form::past) {
    // "Nothing is committed to main"
    read_verb_and_rest(draft, tokens, start, Role::means);
    draft.form = draft.mood.marked ? Form::directive : Form::statement;
  } else if (group.addressed && !draft.mood.marked && first.form == Token::Form::past && is_verb(first) &&
             (first.verb == "remove" || first.verb == "use") && start + 1 < tokens.size()) {
    // "We dropped X" and "we switched to X" say how things stand now.
    read_verb_and_rest(draft, tokens, start, Role::object);
    if (std::exchange(draft.verb->verb, "use") == "remove") draft.mood.negate();
    draft.form = Form::statement;
    draft.certainty *= first.lower == "used" ? 0.3 : 0.9;
  } else if (subjectless) {
    read_verb_and_rest(draft, tokens, start, Role::object);
    draft.form = Form::statement;
  } else if (finite < tokens.size() && !verb_due && !any_plays(opening, Part::prefer, Part::avoid)) {
    read_with_subject(draft, tokens, start, finite);
  } else if (verb_due && draft.mood.marked && first.is_content() && first.shape == Term::Shape::word &&
             first.kind == Token::Kind::word && first.form == Token::Form::base && !first.foreign && !group.copula &&
             !first.text.empty() && first.text.front() >= 'a' && start + 1 < tokens.size()) {
    // An unlisted verb stands for itself.
    read_verb_and_rest(draft, tokens, start, Role::object);
    draft.form = Form::directive;
  } else if (is_checked_off(tokens)) {
    add_spans(draft, tokens.first(1), Role::object);
    read_verb_and_rest(draft, tokens, 1, Role::means);
    draft.form = Form::directive;
    draft.certainty *= 0.85;
  } else {
    add_spans(draft, tokens.subspan(start), Role::object);
    draft.form = draft.mood.marked ? Form::directive : group.copula ? Form::statement : Form::listing;
  }
  if (at(tokens, 0).plays(Part::no) && any_plays(tokens, Part::required)) draft.mood.waived = true;
  // "Does not publish" describes, and an order whose verb was not found is half read.
  if (at(tokens, 0).lower == "does") draft.certainty *= 0.5;
  if (verb_due && !draft.verb && any_plays(opening, Part::auxiliary) && !group.copula) draft.certainty *= 0.8;
  return draft;
}

}  // namespace

void add_spans(Draft& draft, TokenView tokens, Role role) { Chunker(draft, role).run(tokens); }

Draft parse_clause(TokenView words) {
  Tokens tokens(words.begin(), words.end());
  // At the head of a clause, "using" is a verb.
  if (!tokens.empty() && tokens.front().lower == "using") tokens.front().part = Part::none;
  return parse_tokens(tokens);
}

Draft parse_action(TokenView tokens) {
  const auto start = find_token(tokens, 0, [](const Token& token) {
    return token.is_content() || token.plays(Part::determiner, Part::every, Part::pronoun);
  });
  Draft draft;
  draft.form = Form::directive;
  draft.tokens.assign(tokens.begin(), tokens.end());
  if (is_verb(at(tokens, start)) && tokens[start].form != Token::Form::plural &&
      tokens[start].form != Token::Form::past) {
    read_verb_and_rest(draft, tokens, start, Role::object);
  } else {
    add_spans(draft, tokens.subspan(start), Role::object);
  }
  return draft;
}

}  // namespace rcg::extract
