#pragma once

#include "extract/lexicon.hpp"
#include "rcg/model/statement.hpp"

namespace rcg::extract {

std::string normalised_text(std::string_view text);

// Fills in a rule's id and canonical fields from its text and clauses.
void summarise(Statement& rule, const Lexicon& lexicon);

}  // namespace rcg::extract
