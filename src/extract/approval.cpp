#include "extract/approval.hpp"

#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

bool names_consent(TokenView tokens) { return any_plays(tokens, Part::approval, Part::ask); }

void set_gate(Clause& clause, bool asks) {
  clause.gate = asks ? Act::Gate::ask_first : Act::Gate::unasked;
  clause.mood.negative = clause.mood.waived = false;
  clause.form = Claim::Form::order;
}

// Makes the words of a phrase the clause's act: "before deleting a branch".
void make_act_of(Clause& clause, TokenView words) {
  while (!words.empty() && !words.front().is_content()) words = words.subspan(1);
  const Token& first = at(words, 0);
  const bool has_verb = !first.verb.empty() && (words.size() == 1 || first.form == Token::Form::gerund ||
                                                (first.form == Token::Form::base && is_imperative(words, 0)));
  if (has_verb) clause.verb = first;
  add_spans(clause, words.subspan(has_verb ? 1 : 0), Role::object);
}

// "… without asking", "… unless told to", "only … when the user asks"
bool read_proviso(Clause& clause) {
  const auto proviso = std::ranges::find_if(clause.spans, [](const Span& span) {
    return span.role > Role::subject && names_consent(span.tokens) &&
           span.tokens.front().plays(Part::without, Part::unless, Part::until, Part::before, Part::when,
                                     Part::condition, Part::after, Part::place);
  });
  if (proviso == clause.spans.end()) return false;
  const Token opener = proviso->tokens.front();
  const bool is_lacking = opener.plays(Part::without, Part::unless, Part::until, Part::before);
  // What is done "unless told otherwise" is only a default.
  if (opener.plays(Part::unless) && !clause.mood.negative) {
    clause.spans.erase(proviso);
    return true;
  }
  if (!(is_lacking ? clause.mood.negative || opener.plays(Part::without) : clause.mood.exclusive)) return false;
  // "… without asking *for confirmation*", "… *to do so*"
  const auto end = std::find_if(proviso + 1, clause.spans.end(), [](const Span& span) {
    return !names_consent(span.tokens) && std::ranges::any_of(span.tokens, &Token::is_content) &&
           !span.tokens.front().plays(Part::to) && span.tokens.back().key != "user";
  });
  clause.spans.erase(proviso, end);
  if (clause.form == Claim::Form::description && !clause.mood.is_marked() && !clause.mood.exclusive) return true;
  set_gate(clause, clause.mood.negative || !is_lacking);
  return true;
}

bool is_only_consent(const Span& span) {
  return std::ranges::all_of(span.tokens, [](const Token& token) {
    return !token.is_content() || is_number(token) || token.shape == Term::Shape::light ||
           vocabulary::is_listed(token.lower, "what is asked") || vocabulary::is_listed(token.key, "who is asked");
  });
}

// "Ask before X", "get approval to X", "X needs no approval"
bool read_request(Clause& clause) {
  const bool asks = clause.verb && clause.verb->plays(Part::ask);
  const auto consent = std::ranges::find_if(clause.spans, [](const Span& span) {
    return (span.role == Role::object || span.role == Role::purpose) &&
           (span.tokens.back().plays(Part::approval) ||
            (span.tokens.back().plays(Part::first) && any_plays(span.tokens, Part::approval)));
  });
  const bool needs =
      consent != clause.spans.end() &&
      (clause.verb ? vocabulary::is_listed(clause.family(), "needing consent") : clause.mood.is_marked());
  if ((!asks && !needs) || (clause.link == Clause::Link::contrast && clause.mood.strength != Mood::Strength::must &&
                            clause.mood.is_marked()))
    return false;
  const bool is_denied = clause.mood.negative || (needs && any_plays(consent->tokens, Part::no));

  Clause request{.link = clause.link, .tokens = clause.tokens, .mood = clause.mood};
  const bool has_event = clause.has(Role::before);
  for (const Span& span : clause.spans) {
    const bool is_act = has_event
                            ? span.role == Role::before
                            : span.role == Role::subject || (span.role == Role::purpose && !is_only_consent(span));
    if (is_act && !request.verb && !request.has(Role::object)) {
      make_act_of(request, span.tokens);
    } else if (span.role >= Role::when ||
               (span.role == Role::place && clause.has(Role::subject) && needs && &span < std::to_address(consent))) {
      request.spans.push_back(span);
    } else if (span.role == Role::place || any_plays(span.tokens, Part::at_least)) {
      if (!has_event) return false;
    } else if (!is_only_consent(span)) {
      // "Ask about style" and "confirm the result" have a topic, and gate nothing.
      if (!has_event && !names_consent(span.tokens)) return false;
    }
  }
  // "Subagents need consent before launch"
  if (const auto subject = std::ranges::find(clause.spans, Role::subject, &Span::role);
      has_event && subject != clause.spans.end() && !request.has(Role::object))
    request.spans.push_back({Role::object, subject->tokens});
  request.mood.universal |=
      is_denied && (any_plays(clause.tokens, Part::never) || clause.spans.size() > request.spans.size());
  set_gate(request, !is_denied);
  clause = std::move(request);
  return true;
}

// "Run it only with the user's go-ahead"
bool read_consent_as_means(Clause& clause) {
  const auto is_consent = [](const Span& span) {
    return span.role == Role::means && span.tokens.back().plays(Part::approval);
  };
  if (!clause.mood.exclusive || clause.mood.negative || std::erase_if(clause.spans, is_consent) == 0) return false;
  set_gate(clause, true);
  return true;
}

// "All permissions are granted"
bool read_blanket_grant(Clause& clause) {
  const auto is_permission = [](const Token& token) { return vocabulary::is_listed(token.lower, "permissions"); };
  if (!clause.mood.universal || clause.mood.negative || clause.family() != "grant" ||
      std::ranges::none_of(clause.tokens, is_permission))
    return false;
  clause.verb.reset();
  clause.spans.clear();
  set_gate(clause, false);
  return true;
}

}  // namespace

void read_approval(Clause& clause) {
  if (read_request(clause) || read_proviso(clause) || read_consent_as_means(clause) || read_blanket_grant(clause))
    return;
  if (clause.mood.unasked && clause.form == Claim::Form::order && !clause.mood.waived)
    set_gate(clause, clause.mood.negative);
}

bool is_bare_gate(const Clause& clause) {
  return clause.gate != Act::Gate::none && !clause.verb && !clause.has(Role::object);
}

}  // namespace rcg::extract
