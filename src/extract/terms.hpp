#pragma once

#include "extract/draft.hpp"

namespace rcg::extract {

class Lexicon;

// Reduces a span to what its words and code denote.
Phrase make_phrase(const Span& span, const Lexicon& lexicon);

// `name = value`, if that is what the code says.
std::optional<Assignment> read_assignment(std::string_view code);

}  // namespace rcg::extract
