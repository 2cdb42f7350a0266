#pragma once

#include <string_view>
#include <vector>

#include "extract/token.hpp"
#include "rcg/model/statement.hpp"

// The keys under which a text is found: its words, what they are instances of, and the parts of its code.
namespace rcg::extract {

class WordPool;

// They view tokens, code and the pool.
using Keys = std::vector<std::string_view>;

void add_keys(TokenView tokens, WordPool& pool, Keys& keys);
void add_identifiers(std::string_view code, Arena& arena, Keys& keys);

// Gives the statement these keys and those of its claims, sorted, and leaves `keys` empty.
void set_keys(Statement& statement, Keys& keys);

}  // namespace rcg::extract
