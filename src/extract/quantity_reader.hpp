#pragma once

#include "extract/draft.hpp"

namespace rcg::extract {

class Lexicon;

// The limits, values and versions that a clause lays down.
std::vector<Quantity> read_quantities(const Draft& draft, const Lexicon& lexicon);

}  // namespace rcg::extract
