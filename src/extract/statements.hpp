#pragma once

#include <span>
#include <vector>

#include "rcg/model/statement.hpp"

namespace rcg::extract {

class Lexicon;

// Appends the passage's `rules`, which are in reading order, and between them all else that it states.
void add_statements(const Passage& passage, std::span<Statement> rules, const Lexicon& lexicon,
                    std::vector<Statement>& statements);

}  // namespace rcg::extract
