#pragma once

#include "extract/draft.hpp"
#include "extract/lexicon.hpp"

namespace rcg::extract {

// "The hook formats the files"
bool is_said_of_a_machine(const Draft& draft, const Lexicon& lexicon);

// How surely a clause binds its reader, from 0 to 1. Many that are shaped like rules only report, or speak of others.
double force_of(const Draft& draft, const Clause& clause, const Lexicon& lexicon);

}  // namespace rcg::extract
