#pragma once

#include <vector>

#include "extract/clause.hpp"

namespace rcg::extract {

class Lexicon;

// What a heading, lead-in, label or column title says of the text under it.
struct Frame {
  enum class Stance {
    neutral,
    affirms,   // "Do", "Good": what is said further out does not reach the items
    orders,    // "Never commit:", "Ask first": the items complete `order`
    silences,  // "Anti-patterns", "Future plans", "The script will:": the items are not for the reader to do
  };

  Role role = Role::heading;
  Tokens tokens;
  Stance stance = Stance::neutral;
  Clause order;
  std::vector<Span> conditions;  // "If the build fails:"
  bool is_exception = false;

  // Whether code under it shows what not to do, or may.
  bool warns() const { return stance == Stance::silences || (stance == Stance::orders && order.mood.negative); }
};

using Frames = std::vector<const Frame*>;  // outermost first

Frame read_frame(TokenView tokens, Role role, const Lexicon& lexicon);

// The innermost frame that takes a stance, or null.
const Frame* governing_frame(const Frames& frames);

// Completes a sentence's clauses from the frames around it. `is_opening` says that it is the first of its item.
void apply_frames(std::vector<Clause>& clauses, const Frames& frames, bool is_opening);

// "No exceptions" does not count, nor one that a program throws.
bool declares_exception(TokenView tokens);

}  // namespace rcg::extract
