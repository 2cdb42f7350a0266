#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extract/arena.hpp"
#include "rcg/model/claim.hpp"

namespace rcg::extract {

// The part that a function word plays. data/grammar.txt lists the words.
enum class Part : std::uint8_t {
  none,
  negation,
  never,
  no,
  avoid,
  waiver,
  forbid,
  must,
  always,
  should,
  prefer,
  may,
  copula,
  auxiliary,
  past,
  banned,
  unchanged,
  required,
  preferred,
  permitted,
  optional,
  only,
  every,
  determiner,
  addressee,
  pronoun,
  filler,
  hedge,
  manner,
  place,
  purpose,
  to,
  of,
  means,
  without,
  when,
  condition,
  before,
  after,
  until,
  unless,
  reason,
  so,
  contrast,
  conjunction,
  disjunction,
  relative,
  example,
  exception,
  approval,
  ask,
  unasked,
  at_most,
  at_least,
  over,
  about,
  outranks,
  prevails,
  defers,
  good,
  bad,
  first,
  later,
};

struct Decision;
struct Word;

// Of a token that is no word.
extern const Word no_word;

// How a name that is also an ordinary word must be written to count.
enum class Needs : std::uint8_t { nothing, capital, code, cue };

struct Option {
  const Decision* decision = nullptr;
  std::string_view name;
  Needs needs = Needs::nothing;
};

struct FacetCue {
  std::string_view name;
  std::string_view value;
  Needs needs = Needs::nothing;
};

struct Unit {
  std::string_view name;
  double factor = 1;
};

inline constexpr Unit no_unit;

// It owns nothing, so that the grammar may copy it freely: all that it views is in the lexicon or in a `WordPool`.
struct Token {
  enum class Kind : std::uint8_t { word, code, number, punctuation };
  enum class Form : std::uint8_t { base, plural, past, gerund };

  Kind kind = Kind::word;
  bool after_hyphen = false;
  bool after_slash = false;
  bool postposed = false;       // a marker that follows what it governs
  bool foreign = false;         // not English, and not in the vocabulary
  std::string_view text;        // as written
  std::string_view lower;       // in lower case; for a translated word, the English
  const Word* word = &no_word;  // for `lower`, unless it is code or punctuation
  double number = 0;

  // Set by tagging.
  Part part = Part::none;
  Form form = Form::base;
  bool nounlike = false;
  Term::Shape shape = Term::Shape::word;
  std::string_view key;       // as a noun
  std::string_view verb;      // its family, if it can be a verb
  std::string_view listed;    // that verb as data/verbs.txt spells it: "check in" for "checked in"
  std::string_view opposite;  // the family that it is the negation of: "use" for "skip"
  const Unit* unit = &no_unit;
  std::span<const Option> options;
  std::span<const FacetCue> facets;
  std::span<const Command> commands;
  std::span<const Token> aside;  // what follows it in brackets
  Arena* arena = nullptr;        // that holds `aside`

  bool is(std::string_view mark) const { return kind == Kind::punctuation && text == mark; }
  bool is_content() const { return kind != Kind::punctuation && part == Part::none; }

  template <class... Parts>
  bool plays(Parts... parts) const {
    return ((part == parts) || ...);
  }
};

using Tokens = std::vector<Token>;
using TokenView = std::span<const Token>;

template <class... Parts>
bool any_plays(TokenView tokens, Parts... parts) {
  return std::any_of(tokens.begin(), tokens.end(), [&](const Token& token) { return token.plays(parts...); });
}

// The index of the first token from `from` on that passes, or the size.
template <class Test>
std::size_t find_token(TokenView tokens, std::size_t from, Test test) {
  while (from < tokens.size() && !test(tokens[from])) ++from;
  return std::min(from, tokens.size());
}

constexpr Token punctuation(std::string_view mark) { return {.kind = Token::Kind::punctuation, .text = mark}; }

// Past either end there is a token that is nothing, which spares the grammar its bounds checks.
inline const Token& at(TokenView tokens, std::size_t index) {
  static constexpr Token nothing = punctuation("");
  return index < tokens.size() ? tokens[index] : nothing;
}

// A tool, a practice, code or a path.
inline bool is_name(const Token& token) { return token.shape >= Term::Shape::name; }
inline bool is_code(const Token& token) { return token.kind == Token::Kind::code; }
inline bool is_number(const Token& token) { return token.kind == Token::Kind::number; }

// Brackets included.
inline bool has_code(TokenView tokens) {
  return std::ranges::any_of(
      tokens, [](const Token& token) { return is_code(token) || std::ranges::any_of(token.aside, is_code); });
}

inline void append(Tokens& to, TokenView more) { to.insert(to.end(), more.begin(), more.end()); }

inline void add_aside(Token& token, TokenView more, Arena& arena) {
  token.aside = arena.keep(token.aside, more);
  token.arena = &arena;
}

std::string text_of(TokenView tokens);

}  // namespace rcg::extract
