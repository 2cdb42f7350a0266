#pragma once

#include <string>
#include <vector>

#include "extract/clause.hpp"

// From tokens to the model's terms and phrases.
namespace rcg::extract {

class Lexicon;

// Whether the word could say what a statement is about, unlike "code" or "guidelines".
bool is_specific(const Token& token, const Lexicon& lexicon);

// Whether its subject is a person or a program, whose doings are no orders.
bool is_said_of_another(const Clause& clause, const Lexicon& lexicon);

bool looks_like_path(std::string_view code);

// The words with those in brackets put back in line, examples aside.
Tokens with_asides(TokenView tokens);

Phrase make_phrase(const Span& span, const Lexicon& lexicon);

// Adds the keys under which a text is found: its words, what they are instances of, and the parts of its code.
void add_keys(TokenView tokens, const Lexicon& lexicon, std::vector<std::string>& keys);
void add_identifiers(std::string_view code, std::vector<std::string>& keys);

}  // namespace rcg::extract
