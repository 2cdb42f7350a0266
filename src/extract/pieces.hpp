#pragma once

#include <string_view>
#include <vector>

#include "rcg/model/statement.hpp"

namespace rcg::extract {

class Lexicon;

// The passage's sentences, or its lines of code, or all of a table's row. Views into its text, none of them blank.
std::vector<std::string_view> pieces_of(const Passage& passage, const Lexicon& lexicon);

// One statement for each piece, with its text, kind and place, and no claim yet.
std::vector<Statement> statements_of(const Passage& passage, const std::vector<std::string_view>& pieces);

}  // namespace rcg::extract
