#pragma once

#include <optional>
#include <vector>

#include "extract/mood.hpp"
#include "extract/segments.hpp"

namespace rcg::extract {

using Role = Phrase::Role;

// A phrase while it is still tokens.
struct Span {
  Role role = Role::object;
  bool alternative = false;
  bool absent = false;  // follows "without"
  Tokens tokens;
  bool sole = false;  // follows "only"
};

// A clause while its grammar is being worked out.
struct Draft {
  Segment::Link link = Segment::Link::none;
  Mood mood;
  Clause::Form form = Clause::Form::listing;
  Clause::Gate gate = Clause::Gate::none;
  std::optional<Token> verb;
  std::vector<Span> spans;
  Tokens tokens;           // every word of the clause and of its opening phrase
  Tokens label;            // the words of its label or lead-in
  bool pronoun = false;    // its object is "it" or "them"
  bool gate_only = false;  // says whether to ask, but not about what
  bool passive = false;
  double certainty = 1;
  Segment::Contrast contrast = Segment::Contrast::denied;

  bool has(Role role) const {
    return std::any_of(spans.begin(), spans.end(), [&](const Span& span) { return span.role == role; });
  }
  std::string_view family() const { return verb ? verb->verb : std::string_view(); }
};

}  // namespace rcg::extract
