#pragma once

#include "rcg/model/statement.hpp"

namespace rcg::extract {

class Lexicon;

// The rule of a passage that declares its controls. Each gets a clause, in the terms that prose is reduced to.
Statement read_controls(const Passage& passage, const Lexicon& lexicon);

}  // namespace rcg::extract
