#pragma once

#include <vector>

#include "extract/token.hpp"
#include "rcg/model/statement.hpp"

// What the statements of a file say about each other.
namespace rcg::extract {

class Lexicon;

// "Push when done. No need to ask." gates the first sentence. The last statement is the one just read.
void read_with_previous(std::vector<Statement>& statements, bool starts_passage);

// An exception arrives in the next sentence or bullet.
void except_from_previous(std::vector<Statement>& earlier, const Statement& exception, TokenView words,
                          const Lexicon& lexicon);

// A section that names two options of one decision accepts both.
void note_options_alongside(std::vector<Statement>& statements);

}  // namespace rcg::extract
