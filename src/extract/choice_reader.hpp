#pragma once

#include "extract/draft.hpp"

namespace rcg::extract {

class Lexicon;

// The options that a clause takes or, if it is negative, rejects. `nearby` is the rest of its sentence and its
// nearest heading. Options that needed a cue and found one become names in the draft.
std::vector<Choice> read_choices(Draft& draft, TokenView nearby, const Lexicon& lexicon);

}  // namespace rcg::extract
