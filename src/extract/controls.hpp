#pragma once

#include "rcg/model/statement.hpp"

namespace rcg::extract {

class Lexicon;

// Gives an entry of a permission list or a policy one claim for each of its controls, in the terms of prose.
void read_controls(Statement& entry, const Lexicon& lexicon);

}  // namespace rcg::extract
