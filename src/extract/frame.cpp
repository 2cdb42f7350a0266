#include "extract/frame.hpp"

#include "extract/lexicon.hpp"
#include "extract/phrases.hpp"
#include "extract/sentence.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

using Signal = Lexicon::Signal;
using Stance = Frame::Stance;

struct Signals {
  std::optional<Signal> gravest;
  std::ptrdiff_t other_words = 0;  // that name a subject
};

Signals find_signals(TokenView tokens, const Lexicon& lexicon) {
  std::vector<std::string_view> words;
  words.reserve(tokens.size());
  for (const Token& token : tokens) {
    if (token.kind != Token::Kind::word || token.lower.empty()) continue;
    if (!contains(token.lower, ' ')) {
      words.push_back(token.lower);
      continue;
    }
    std::ranges::copy(split_words(token.lower), std::back_inserter(words));
  }
  Signals signals;
  std::vector<std::string_view> spent;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto match = lexicon.signals.longest(std::span(words).subspan(i));
    if (match.value == nullptr) continue;
    signals.gravest = std::min(signals.gravest.value_or(*match.value), *match.value);
    spent.insert(spent.end(), words.begin() + i, words.begin() + i + match.length);
  }
  signals.other_words = std::ranges::count_if(
      tokens, [&](const Token& token) { return is_specific(token, lexicon) && !contains(spent, token.lower); });
  return signals;
}

bool points_ahead(TokenView tokens) {
  return std::ranges::any_of(tokens,
                             [](const Token& token) { return vocabulary::is_listed(token.lower, "pointing ahead"); });
}

// "Do", "Good", "Preferred"; but not the "do" of "do not" or of "what not to do".
bool commends(TokenView tokens, std::size_t i) {
  const Token& before = at(tokens, i - 1);
  if (is_negative(before) || before.plays(Part::to) || is_negative(at(tokens, i + 1))) return false;
  return tokens[i].plays(Part::always, Part::good, Part::permitted, Part::required, Part::preferred) ||
         vocabulary::is_listed(tokens[i].lower, "praise");
}

// "Option B", "In one of these ways:"
bool offers_alternatives(TokenView tokens) {
  const auto one = find_token(tokens, 0, [](const Token& token) { return token.lower == "one"; });
  return (vocabulary::is_listed(tokens.front().lower, "alternatives") &&
          (is_number(at(tokens, 1)) || at(tokens, 1).text.size() <= 1)) ||
         at(tokens, one + 1).plays(Part::of) || tokens.front().plays(Part::disjunction);
}

// "Do so when:", "When to use", "Stop if you are about to:"
bool lists_cases(TokenView tokens) {
  return tokens.back().plays(Part::when, Part::condition, Part::unless, Part::purpose) ||
         (tokens.front().plays(Part::when) && (at(tokens, 1).plays(Part::to) || at(tokens, 2).plays(Part::to))) ||
         (any_plays(tokens, Part::condition) && tokens.back().plays(Part::to, Part::addressee));
}

// Whether the items are what the clause lacks, as in "never commit:" and "ask before any of these:".
bool is_open_order(const Clause& clause, Role role, const Lexicon& lexicon) {
  if (clause.is_void || clause.form != Claim::Form::order || clause.link == Clause::Link::contrast) return false;
  const bool is_complete = std::ranges::any_of(clause.spans, [&](const Span& span) {
    return span.role <= Role::subject &&
           std::ranges::any_of(span.tokens, [&](const Token& token) { return is_specific(token, lexicon); });
  });
  const bool is_plain_order = role == Role::label && clause.verb && !clause.verb->nounlike && clause.spans.empty();
  return (!is_complete || (clause.mood.negative && points_ahead(clause.tokens))) &&
         (clause.mood.is_marked() || clause.gate != Act::Gate::none || is_plain_order);
}

Stance stance_of(Frame& frame, const std::vector<Clause>& clauses, const Lexicon& lexicon) {
  const TokenView tokens = frame.tokens;
  const auto [signal, other_words] = find_signals(tokens, lexicon);
  const bool is_negated = signal == Signal::bans || any_plays(tokens, Part::bad, Part::banned, Part::waiver) ||
                          std::ranges::any_of(tokens, is_negative);
  bool is_commended = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) is_commended |= commends(tokens, i);

  if (signal == Signal::faults || (is_negated && is_commended) || offers_alternatives(tokens) || lists_cases(tokens))
    return Stance::silences;
  if (signal > Signal::bans && other_words <= 2 && !is_negated) return Stance::silences;
  const bool has_verb = std::ranges::any_of(clauses, [](const Clause& clause) {
    return clause.gate != Act::Gate::none || (clause.verb && clause.form == Claim::Form::order);
  });
  if (is_negated && other_words == 0 && !has_verb && !any_plays(tokens, Part::waiver)) {
    frame.order.mood.take({.part = any_plays(tokens, Part::avoid) ? Part::avoid : Part::never});
    return Stance::orders;
  }
  if (clauses.size() == 1 && is_open_order(clauses.back(), frame.role, lexicon)) {
    frame.order = clauses.back();
    std::erase_if(frame.order.spans, [](const Span& span) { return span.role <= Role::subject; });
    if (frame.order.family() == "use") frame.order.verb.reset();
    return Stance::orders;
  }
  const bool is_anothers = std::ranges::any_of(clauses, [&](const Clause& clause) {
    return is_said_of_another(clause, lexicon) ||
           (vocabulary::is_listed(clause.family(), "screening") && clause.verb->form != Token::Form::gerund) ||
           (frame.role == Role::label && tokens.size() > 2 && (clause.is_void || tokens.back().lower == "will"));
  });
  if (is_negated || is_anothers || any_plays(tokens, Part::approval)) return Stance::silences;
  return commends(tokens, 0) ? Stance::affirms : Stance::neutral;
}

void apply_order(Clause& clause, const Clause& order) {
  // "Always run X" under "Never do" is a reminder, and "do not X" there is one negation.
  if (clause.mood.is_marked() || clause.gate != Act::Gate::none) {
    if (order.mood.negative && clause.gate == Act::Gate::unasked) clause.gate = Act::Gate::ask_first;
    // "Not closing sockets" is the mistake.
    clause.is_void |=
        order.mood.negative && clause.mood.negative && clause.verb && clause.verb->form == Token::Form::gerund;
    return;
  }
  const bool is_remedy =
      std::ranges::any_of(clause.tokens, [](const Token& token) { return token.lower == "instead"; });
  if (is_remedy ||
      (clause.form == Claim::Form::listing && !order.verb && !order.mood.negative && order.gate == Act::Gate::none))
    return;
  const bool has_own_verb = clause.verb && !clause.verb->nounlike;
  if (clause.form == Claim::Form::description || (order.verb && has_own_verb)) {
    clause.is_void |= order.mood.negative;
    return;
  }
  clause.mood.strength = order.mood.strength;
  clause.mood.negative = clause.mood.negative != order.mood.negative;
  clause.mood.universal |= order.mood.universal;
  clause.mood.hedged |= order.mood.hedged;
  clause.mood.waived = order.mood.waived;
  clause.gate = order.gate;
  clause.form = Claim::Form::order;
  if (order.verb) {
    if (clause.verb && clause.has(Role::object))
      clause.spans.front().tokens.insert(clause.spans.front().tokens.begin(), *clause.verb);
    clause.verb = order.verb;
  }
  clause.spans.insert(clause.spans.end(), order.spans.begin(), order.spans.end());
}

}  // namespace

bool declares_exception(TokenView tokens) {
  const auto word = find_token(tokens, 0, [](const Token& token) { return token.plays(Part::exception); });
  if (word == tokens.size() || is_negative(at(tokens, word - 1))) return false;
  const auto throws = [](const Token& token) { return vocabulary::is_listed(token.key, "of thrown exceptions"); };
  return !tokens[word].lower.ends_with("exception") || std::ranges::none_of(tokens, throws);
}

Frame read_frame(TokenView tokens, Role role, const Lexicon& lexicon) {
  while (!tokens.empty() && tokens.back().kind == Token::Kind::punctuation) tokens = tokens.first(tokens.size() - 1);
  Frame frame{.role = role, .tokens = {tokens.begin(), tokens.end()}};
  if (tokens.empty()) return frame;
  frame.is_exception = declares_exception(tokens) || (tokens.size() == 1 && tokens.front().lower == "exceptions");
  frame.stance = stance_of(frame, parse_sentence(tokens), lexicon);
  Clause whole;
  add_spans(whole, tokens, Role::object);
  for (const Span& span : whole.spans) {
    const bool is_place = role == Role::heading && vocabulary::is_listed(span.tokens.front().lower, "opening a place");
    const bool is_condition = is_place || (span.role >= Role::when && span.role <= Role::after);
    if (is_condition && frame.stance != Stance::orders && (role == Role::label || &span == &whole.spans.front()))
      frame.conditions.push_back(span);
  }
  return frame;
}

const Frame* governing_frame(const Frames& frames) {
  const auto found =
      std::find_if(frames.rbegin(), frames.rend(), [](const Frame* frame) { return frame->stance != Stance::neutral; });
  return found == frames.rend() ? nullptr : *found;
}

void apply_frames(std::vector<Clause>& clauses, const Frames& frames, bool is_opening) {
  const Frame* governing = governing_frame(frames);
  bool is_governed = is_opening;
  for (Clause& clause : clauses) {
    // "→ use Y" is the remedy.
    const bool goes_on = clause.link >= Clause::Link::comma && clause.link <= Clause::Link::disjunction;
    is_governed &= &clause == &clauses.front() || (goes_on && clause.family() != "use");
    if (governing != nullptr && governing->stance == Stance::orders && is_governed) {
      apply_order(clause, governing->order);
    } else if (governing != nullptr && governing->warns()) {
      // "Bad: X instead of Y" has both halves the wrong way round, and "not closing sockets" is the mistake.
      const bool is_firm = clause.mood.strength == Mood::Strength::must && clause.form == Claim::Form::order &&
                           clause.link != Clause::Link::contrast && clause.verb &&
                           clause.verb->form != Token::Form::gerund;
      clause.is_void |=
          !is_firm && (clause.gate != Act::Gate::ask_first || clause.mood.strength != Mood::Strength::must);
    }
    for (const Frame* frame : frames)
      clause.spans.insert(clause.spans.end(), frame->conditions.begin(), frame->conditions.end());
  }
}

}  // namespace rcg::extract
