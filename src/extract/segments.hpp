#pragma once

#include <vector>

#include "extract/token.hpp"

namespace rcg::extract {

// The words of one clause.
struct Segment {
  // How it is joined to the one before.
  enum class Link {
    none,
    comma,
    conjunction,
    disjunction,
    gap,       // the verb is left out: "tabs for Go, *spaces for YAML*"
    contrast,  // "instead of …"
    sequence,  // "then", or an arrow
    stop,      // a semicolon, dash, colon or arrow
  };

  // What a contrast makes of the option that it rejects.
  enum class Contrast {
    denied,     // "not"
    replaced,   // "instead of"
    outranked,  // "over"
  };

  Tokens tokens;
  Link link = Link::none;
  Tokens preamble;  // an opening phrase that governs it: "In tests, …"
  Contrast contrast = Contrast::denied;
};

// Splits a sentence into clauses, and drops the reasons that it gives.
std::vector<Segment> split_segments(TokenView sentence);

// Whether an order can start here: a verb in its base form that the following words do not show to be a noun.
bool is_imperative(TokenView tokens, std::size_t i);

// The index of the modal or verb that follows a subject starting at `from`, or the size if there is none.
std::size_t find_finite(TokenView tokens, std::size_t from);

// The first token from `i` on that is not an adverb or a "please".
std::size_t skip_adverbs(TokenView tokens, std::size_t i);

bool opens_subclause(const Token& token);
bool is_preposition(const Token& token);

}  // namespace rcg::extract
