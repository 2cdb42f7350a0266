#pragma once

#include <string_view>

#include "extract/token.hpp"

namespace rcg::extract {

class WordPool;

// Cuts Markdown source into words, code, numbers and punctuation, leaving out the markup.
Tokens scan(std::string_view source, WordPool& pool);

bool is_abbreviation(std::string_view word);

// The offset just past the code span that opens at `start`, or past its backticks if it never closes.
std::size_t code_span_end(std::string_view text, std::size_t start);

}  // namespace rcg::extract
