#pragma once

#include "extract/lexicon.hpp"
#include "rcg/model/rule.hpp"

namespace rcg::extract {

// Fills in a rule's id and canonical fields from its text and clauses.
void summarise(Rule& rule, const Lexicon& lexicon);

}  // namespace rcg::extract
