#include "extract/frame.hpp"

#include "extract/coordination.hpp"
#include "extract/force.hpp"
#include "extract/grammar.hpp"
#include "extract/lexicon.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

using Signal = Lexicon::Signal;

std::optional<Signal> find_signal(TokenView tokens, const Lexicon& lexicon, Tokens& rest) {
  std::vector<std::string> words;
  for (const auto& token : tokens) {
    if (token.kind != Token::Kind::word) continue;
    for (const auto word : split_words(token.lower)) words.emplace_back(word);
  }
  std::optional<Signal> signal;
  std::vector<std::string> spent;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto match = lexicon.signals.longest(std::span(words).subspan(i));
    if (match.value == nullptr) continue;
    if (signal != Signal::faults)
      signal = *match.value == Signal::faults ? Signal::faults : std::min(signal.value_or(*match.value), *match.value);
    spent.insert(spent.end(), words.begin() + static_cast<std::ptrdiff_t>(i),
                 words.begin() + static_cast<std::ptrdiff_t>(i + match.length));
  }
  std::copy_if(tokens.begin(), tokens.end(), std::back_inserter(rest),
               [&](const Token& token) { return !contains(spent, token.lower); });
  return signal;
}

Draft order_of(Part part) {
  Draft order{.form = Clause::Form::directive};
  order.mood.take({.part = part});
  return order;
}

bool points_ahead(TokenView tokens) {
  return std::any_of(tokens.begin(), tokens.end(),
                     [](const Token& token) { return vocabulary::is_listed(token.lower, "pointing ahead"); });
}

// "Do", "Good", "Preferred"; but not the "do" of "do not" or of "what not to do".
bool commends(TokenView tokens, std::size_t i) {
  if (vocabulary::is_listed(tokens[i].lower, "dos")) {
    const auto& before = at(tokens, i - 1);
    return !is_negative(at(tokens, i + 1)) && !is_negative(before) && !before.plays(Part::to);
  }
  return tokens[i].plays(Part::always, Part::good, Part::permitted, Part::required, Part::preferred) ||
         vocabulary::is_listed(tokens[i].lower, "praise");
}

// "Do's and don'ts", "Good vs. bad"
bool holds_both_kinds(TokenView tokens) {
  const bool pairs = std::any_of(tokens.begin(), tokens.end(), [](const Token& token) {
    return token.plays(Part::conjunction, Part::disjunction) || vocabulary::is_listed(token.lower, "versus");
  });
  for (std::size_t i = 0; pairs && i < tokens.size(); ++i) {
    if (commends(tokens, i)) return true;
  }
  return false;
}

// "Option B", "In one of these ways:"
bool offers_alternatives(TokenView tokens) {
  const auto one = find_token(tokens, 0, [](const Token& token) { return token.lower == "one"; });
  return (tokens.front().lower == "option" &&
          (at(tokens, 1).kind == Token::Kind::number || at(tokens, 1).text.size() == 1)) ||
         (at(tokens, one + 1).plays(Part::of) && points_ahead(tokens));
}

// "The pipeline will:", "Reject a change that does this:", "When the user asks for a release:"
bool leads_to_no_order(TokenView tokens, const Lexicon& lexicon) {
  if (tokens.front().plays(Part::when, Part::condition) && any_plays(tokens, Part::approval) &&
      std::ranges::none_of(tokens, is_negative))
    return true;
  const auto drafts = parse_sentence(tokens);
  if (drafts.empty()) return false;
  const auto& lead = drafts.back();
  return is_said_of_a_machine(lead, lexicon) ||
         (!lead.mood.negative && vocabulary::is_listed(lead.family(), "screening") && points_ahead(tokens));
}

// The clause that lacks its object, if the frame has one.
std::optional<Draft> open_order(TokenView tokens, const Frame& frame, const Lexicon& lexicon) {
  auto drafts = parse_sentence(tokens);
  if (drafts.empty()) return std::nullopt;
  while (drafts.size() > 1 && drafts.back().link == Segment::Link::contrast) drafts.pop_back();
  // "Sarcasm - prohibited" is a rule of its own.
  if (frame.role == Role::topic && drafts.size() > 1 && drafts.back().link == Segment::Link::stop &&
      !drafts.back().verb &&
      std::any_of(drafts.front().tokens.begin(), drafts.front().tokens.end(),
                  [&](const Token& token) { return is_specific(token, lexicon); }) &&
      !is_negative(at(drafts.back().tokens, 0))) {
    return std::nullopt;
  }
  auto& order = drafts.back();
  const auto names_something = [&](const Span& span) {
    return span.role <= Role::object && std::any_of(span.tokens.begin(), span.tokens.end(),
                                                    [&](const Token& token) { return is_specific(token, lexicon); });
  };
  if (std::any_of(order.spans.begin(), order.spans.end(), names_something) && !points_ahead(order.tokens))
    return std::nullopt;
  // "These include, but are not limited to:" forbids nothing.
  if (order.form != Clause::Form::directive || order.certainty < 0.8 ||
      (!order.verb && any_plays(order.tokens, Part::at_most)))
    return std::nullopt;
  // "Do not add any other section:" is complete.
  if (std::any_of(order.tokens.begin(), order.tokens.end(), [](const Token& token) { return token.lower == "other"; }))
    return std::nullopt;
  const bool plain_verb = frame.role == Role::label && order.verb && order.form == Clause::Form::directive &&
                          !order.verb->nounlike && order.spans.empty();
  if (!order.mood.marked && order.gate == Clause::Gate::none && !plain_verb) return std::nullopt;
  std::erase_if(order.spans, [](const Span& span) { return span.role <= Role::object; });
  if (order.verb && order.verb->lower == "follow") order.verb.reset();
  return std::move(order);
}

void apply_order(Draft& draft, const Draft& order) {
  // "Always run X" under "Never do" is a reminder, and "do not X" there is one negation.
  if (draft.mood.marked && (order.gate == Clause::Gate::none || draft.mood.negative)) return;
  if (draft.gate != Clause::Gate::none && !order.mood.negative) return;
  if (draft.gate != Clause::Gate::none) {
    draft.gate = draft.gate == Clause::Gate::unasked ? Clause::Gate::ask_first : draft.gate;
    return;
  }
  if (draft.form == Clause::Form::statement) {
    if (order.mood.negative) draft.certainty *= 0.3;
    return;
  }
  // "Never hardcode: use X" is a ban and its remedy.
  if (order.verb && draft.verb && !draft.verb->nounlike && draft.form == Clause::Form::directive &&
      order.family() != "use")
    return;
  const auto own = draft.mood;
  draft.mood = order.mood;
  draft.mood.hedged |= own.hedged;
  draft.mood.exclusive |= own.exclusive;
  draft.gate = order.gate;
  draft.form = Clause::Form::directive;
  if (order.verb && (!draft.verb || draft.verb->nounlike)) {
    if (draft.verb && draft.has(Role::object)) {
      auto& object = *std::find_if(draft.spans.begin(), draft.spans.end(),
                                   [](const Span& span) { return span.role == Role::object; });
      object.tokens.insert(object.tokens.begin(), *draft.verb);
    }
    draft.verb = order.verb;
  }
  draft.spans.insert(draft.spans.end(), order.spans.begin(), order.spans.end());
}

// Only the clauses that continue the item's opening are what the frame speaks of; "→ use Y" is the remedy.
std::size_t governed_count(const std::vector<Draft>& drafts) {
  std::size_t count = std::min<std::size_t>(1, drafts.size());
  while (count < drafts.size() && drafts[count].link != Segment::Link::stop &&
         drafts[count].link != Segment::Link::sequence && drafts[count].link != Segment::Link::contrast &&
         !(drafts[count].link == Segment::Link::comma && drafts[count].family() == "use")) {
    ++count;
  }
  return count;
}

}  // namespace

bool is_specific(const Token& token, const Lexicon& lexicon) {
  return token.is_content() && token.shape != Term::Shape::light && token.kind != Token::Kind::number &&
         (token.kind == Token::Kind::code || !lexicon.general.contains(token.key));
}

bool declares_exception(TokenView tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].plays(Part::exception) || is_negative(at(tokens, i - 1))) continue;
    const auto& before = at(tokens, i - 1);
    const auto& next = at(tokens, i + 1);
    // An exception can also be what a program throws.
    const bool thrown = tokens[i].lower == "exception" &&
                        (next.is_content() || (before.is_content() && before.shape != Term::Shape::light) ||
                         std::any_of(tokens.begin(), tokens.end(), [](const Token& token) {
                           return token.verb == "throw" || token.verb == "catch" || token.lower == "raise";
                         }));
    if (!thrown) return true;
  }
  return false;
}

Frame read_frame(TokenView tokens, Role role, const Lexicon& lexicon) {
  while (!tokens.empty() && tokens.back().kind == Token::Kind::punctuation) tokens = tokens.first(tokens.size() - 1);
  Frame frame{.role = role, .tokens = {tokens.begin(), tokens.end()}};
  if (tokens.empty()) return frame;
  Tokens rest;
  const auto signal = find_signal(tokens, lexicon, rest);
  const auto specific =
      std::count_if(rest.begin(), rest.end(), [&](const Token& token) { return is_specific(token, lexicon); });
  const bool mixed = holds_both_kinds(tokens);
  frame.affirms = any_plays(tokens, Part::good) || (role == Role::topic && commends(tokens, 0));
  frame.exception = declares_exception(tokens) || (tokens.size() == 1 && tokens.front().lower == "exceptions");
  frame.cases = role == Role::label &&
                (tokens.back().plays(Part::when, Part::condition, Part::unless, Part::purpose) ||
                 (tokens.size() > 1 && tokens.front().plays(Part::when) && tokens[1].plays(Part::to, Part::negation)));
  frame.cases |= tokens.front().plays(Part::when) && (at(tokens, 1).plays(Part::to) || at(tokens, 2).plays(Part::to));
  // "Stop if you are about to:"
  frame.cases |=
      role == Role::label && any_plays(tokens, Part::condition) && tokens.back().plays(Part::to, Part::addressee);

  frame.inert = (signal == Signal::shelved && specific <= 1) || offers_alternatives(tokens) ||
                (role == Role::label && tokens.size() > 2 && leads_to_no_order(tokens, lexicon));
  frame.samples =
      signal == Signal::samples && specific <= (role == Role::topic ? 2 : 0) && !tokens.front().plays(Part::before);

  if (mixed || tokens.size() > 16 || (frame.cases && !any_plays(tokens, Part::approval, Part::ask))) return frame;
  frame.faults = signal == Signal::faults;
  frame.caption = tokens.size() == 1 && vocabulary::is_listed(tokens.front().lower, "captions of mistakes");
  // Beside a cross, one word in capitals is a verdict in whatever language.
  const bool verdict = tokens.size() == 2 && role == Role::label && tokens.back().text.size() > 3 &&
                       tokens.back().shape == Term::Shape::word &&
                       std::none_of(tokens.back().text.begin(), tokens.back().text.end(), is_lower);
  const bool opens_with_ban =
      tokens.front().plays(Part::banned) || (tokens.front().plays(Part::bad) && (specific == 0 || verdict) &&
                                             tokens.front().text != "⛔" && tokens.front().text != "🛑");
  const bool ends_with_ban = tokens.back().lower == "to avoid" || (tokens.back().plays(Part::banned) && specific == 0);
  if (!frame.faults &&
      ((signal == Signal::bans && specific == 0) || (opens_with_ban && specific <= 1) || ends_with_ban)) {
    frame.order = order_of(tokens.back().lower == "to avoid" ? Part::avoid : Part::negation);
    // "What not to do (for vendored code)"
    for (const auto& token : tokens)
      add_spans(*frame.order, token.aside.empty() || !is_preposition(token.aside.front()) ? Tokens() : token.aside,
                Role::place);
  } else if (tokens.front().plays(Part::permitted) && specific == 0 && !any_plays(tokens, Part::without)) {
    frame.order = order_of(Part::may);
  } else if (!frame.faults) {
    frame.order = open_order(tokens, frame, lexicon);
  }
  if (frame.order) frame.cases = false;
  return frame;
}

void apply_frames(std::vector<Draft>& drafts, const Frames& frames, bool opening, const Lexicon& lexicon) {
  const auto governing = std::find_if(frames.rbegin(), frames.rend(), [](const Frame* frame) {
    return frame->order || frame->faults || frame->cases || frame->affirms;
  });
  const auto governed = opening ? governed_count(drafts) : 0;
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    auto& draft = drafts[i];
    const bool remedy = std::any_of(draft.tokens.begin(), draft.tokens.end(),
                                    [](const Token& token) { return token.lower == "instead"; });
    if (governing != frames.rend() && !remedy) {
      const auto& frame = **governing;
      if (frame.order && i < governed) {
        apply_order(draft, *frame.order);
      } else if (frame.faults && i < governed && draft.mood.negative && draft.verb &&
                 draft.verb->form == Token::Form::gerund && at(draft.tokens, 0).plays(Part::negation)) {
        draft.mood.negate();  // the mistake is not doing it
      } else if (frame.faults && !draft.mood.marked && i < governed && draft.form == Clause::Form::listing &&
                 (draft.verb || draft.tokens.size() <= 4)) {
        apply_order(draft, order_of(Part::avoid));
        draft.certainty *= 0.8;
      } else if (!draft.mood.marked && (frame.faults || frame.cases || (frame.order && frame.order->mood.negative))) {
        draft.certainty *= draft.form == Clause::Form::directive && !frame.cases ? 0.85 : 0.3;
      }
      // "Bad: X instead of Y" has both halves the wrong way round.
      if (draft.link == Segment::Link::contrast && i > 0 && drafts[i - 1].mood.negative && draft.mood.negative)
        draft.certainty *= 0.3;
    }
    const bool labelled = !draft.label.empty();
    bool catalogued = false;
    for (const auto* frame : frames) {
      // A list of a project's commands is there for people too, and orders nobody to run them.
      const bool catalogue = frame->role == Role::topic && draft.form >= Clause::Form::listing && !draft.mood.marked &&
                             std::any_of(frame->tokens.begin(), frame->tokens.end(),
                                         [](const Token& token) { return token.key == "command"; });
      if (catalogue && !std::exchange(catalogued, true)) draft.certainty *= 0.88;
      if (frame->samples && frame->role == Role::topic && at(draft.tokens, 0).kind == Token::Kind::code &&
          draft.mood.negative)
        draft.certainty *= 0.8;
      // A file's title names the file, not a part of it.
      const bool title =
          frame == frames.front() && frames.size() > 1 && frame->role == Role::topic && frames[1]->role == Role::topic;
      if (frame->inert && !title && !draft.mood.marked && draft.gate == Clause::Gate::none) draft.certainty *= 0.5;
      if (frame->samples && !draft.mood.marked)
        draft.certainty *= frame->role == Role::label ? 0.6 : draft.form == Clause::Form::directive ? 0.85 : 0.75;
      if (frame->role == Role::label && !labelled) draft.label = frame->tokens;
      if (frame->order || title) continue;
      Tokens words;
      std::copy_if(frame->tokens.begin(), frame->tokens.end(), std::back_inserter(words), [&](const Token& token) {
        return frame->role == Role::label || !token.is_content() || is_specific(token, lexicon);
      });
      for (const auto& token : frame->role == Role::label ? frame->tokens : Tokens()) {
        if (token.aside.size() <= 2) append(words, token.aside);
      }
      const auto mood = draft.mood;
      add_spans(draft, words, frame->role);
      // "If X is missing:" is as much a condition as "if X is missing, …".
      if (frame->role == Role::label && at(words, 0).plays(Part::condition)) {
        const auto end = find_token(words, 0, [](const Token& token) { return token.is(","); });
        add_spans(draft, TokenView(words).first(end), Role::condition);
      }
      draft.mood = mood;
    }
  }
}

}  // namespace rcg::extract
