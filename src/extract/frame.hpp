#pragma once

#include <optional>
#include <vector>

#include "extract/draft.hpp"

namespace rcg::extract {

class Lexicon;

// What a heading, lead-in, label or column title says of the text under it.
struct Frame {
  Role role = Role::topic;
  Tokens tokens;
  // The order that the items complete: "Never commit:", "Ask first".
  std::optional<Draft> order;
  bool faults = false;     // "Anti-patterns": nouns are banned, but an order is more likely the cure
  bool affirms = false;    // "Do", "Good": a ban further out does not reach the items
  bool samples = false;    // "Example", "Troubleshooting"
  bool inert = false;      // "Future plans", "The script will:": the items are not for the reader to do
  bool caption = false;    // "Incorrect", "Wrong"
  bool cases = false;      // "Do so when:": the items are conditions
  bool exception = false;  // "Exceptions"
};

using Frames = std::vector<const Frame*>;  // outermost first

Frame read_frame(TokenView tokens, Role role, const Lexicon& lexicon);

// Completes a sentence's drafts from the frames around it. `opening` says that it is the first of its item.
void apply_frames(std::vector<Draft>& drafts, const Frames& frames, bool opening, const Lexicon& lexicon);

// Whether the word could say what a rule is about, unlike "code" or "guidelines".
bool is_specific(const Token& token, const Lexicon& lexicon);

// "No exceptions" does not count.
bool declares_exception(TokenView tokens);

}  // namespace rcg::extract
