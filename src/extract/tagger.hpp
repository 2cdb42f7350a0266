#pragma once

#include <string_view>

#include "extract/token.hpp"

namespace rcg::extract {

class WordPool;

struct Tagged {
  Tokens tokens;  // brackets are folded into the token before them
  bool unsupported_language = false;
};

// Scans a sentence and gives each word or phrase its senses from the vocabulary.
Tagged tag(std::string_view sentence, WordPool& pool);

// The token views `code`.
Token tag_code(std::string_view code, WordPool& pool);

}  // namespace rcg::extract
