#pragma once

#include <optional>
#include <vector>

#include "extract/token.hpp"

namespace rcg::extract {

using Role = Phrase::Role;

inline bool is_negative(const Token& token) { return token.plays(Part::negation, Part::never, Part::no, Part::avoid); }

inline bool is_modal(const Token& token) {
  return is_negative(token) ||
         token.plays(Part::waiver, Part::must, Part::always, Part::should, Part::prefer, Part::may);
}

inline bool is_predicate(const Token& token) {
  return token.plays(Part::banned, Part::unchanged, Part::required, Part::preferred, Part::permitted, Part::optional);
}

inline bool opens_subclause(const Token& token) {
  return token.plays(Part::when, Part::condition, Part::before, Part::after, Part::until, Part::unless, Part::relative);
}

inline bool is_preposition(const Token& token) {
  return token.plays(Part::place, Part::purpose, Part::to, Part::means, Part::without);
}

inline Token verb_named(std::string_view family) { return {.key = family, .verb = family, .listed = family}; }

// How strongly a clause speaks, and in which direction.
struct Mood {
  enum class Strength { unmarked, may, should, must };

  Strength strength = Strength::unmarked;
  bool negative = false;
  bool universal = false;
  bool exclusive = false;  // "only"
  bool hedged = false;
  bool waived = false;   // "no need to": not a ban, only no duty
  bool unasked = false;  // "automatically"
  bool direct = false;   // "by hand"

  // False if the token says nothing of mood.
  bool take(const Token& token);
  bool is_marked() const { return strength != Strength::unmarked; }
};

// A phrase while it is still tokens.
struct Span {
  Role role = Role::object;
  Tokens tokens;
};

// A stretch of a sentence with one mood and at most one verb.
struct Clause {
  // How it is joined to the one before.
  enum class Link { stop, comma, conjunction, disjunction, contrast, sequence };

  Link link = Link::stop;
  Tokens tokens;
  Mood mood;
  Claim::Form form = Claim::Form::listing;
  Act::Gate gate = Act::Gate::none;
  std::optional<Token> verb;
  std::vector<Span> spans;
  bool is_void = false;  // it speaks of the past, or of what is no business of the reader's

  bool has(Role role) const { return std::ranges::find(spans, role, &Span::role) != spans.end(); }
  std::string_view family() const { return verb ? verb->verb : std::string_view(); }
};

// Whether an order can start here: a verb in its base form that the following words do not show to be a noun.
bool is_imperative(TokenView tokens, std::size_t i);

// The index of the modal or verb that follows a subject at the start, or the size if there is none.
std::size_t find_finite(TokenView tokens);

// Cuts what follows a verb into phrases. `first` is the role of the words before any preposition.
void add_spans(Clause& clause, TokenView tokens, Role first);

// Reads words that are known to be a verb and what follows it, and nothing else.
void parse_action(Clause& clause);

// Finds the mood, form, verb and phrases of `clause.tokens`.
void parse_clause(Clause& clause);

}  // namespace rcg::extract
