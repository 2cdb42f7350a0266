#pragma once

#include <string_view>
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

// Unless it is there already.
void add_facet(std::vector<Facet>& facets, std::string_view name, std::string_view value);

Phrase make_phrase(Role role, TokenView words, const Lexicon& lexicon);

}  // namespace rcg::extract
