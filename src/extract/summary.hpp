#pragma once

#include "extract/token.hpp"
#include "rcg/model/statement.hpp"

namespace rcg::extract {

class Lexicon;

// Adds the tools, paths and identifiers among the words to the statement's entities.
void add_entities(TokenView tokens, const Lexicon& lexicon, Statement& statement);

// Fills in what follows from a statement's claims: whether it is a rule, its id, and the fields that reports show.
void summarise(Statement& statement, const Lexicon& lexicon);

}  // namespace rcg::extract
