#pragma once

#include <string_view>

#include "extract/token.hpp"

namespace rcg::extract {

class Lexicon;

struct Tagged {
  Tokens tokens;  // brackets are folded into the token before them
  bool unsupported_language = false;
};

// Scans a sentence and gives each word or phrase its senses from the vocabulary.
Tagged tag(std::string_view sentence, const Lexicon& lexicon);

Token tag_code(std::string_view code, const Lexicon& lexicon);

}  // namespace rcg::extract
