#pragma once

#include "extract/draft.hpp"
#include "extract/lexicon.hpp"

namespace rcg::extract {

// How surely a clause binds its reader, from 0 to 1. Many that are shaped like rules only report, or speak of others.
double force_of(const Draft& draft, const Clause& clause, const Lexicon& lexicon);

}  // namespace rcg::extract
