#pragma once

#include "extract/clause.hpp"

namespace rcg::extract {

// Cuts a sentence into clauses, parses each, and completes each from its neighbours: a verb or an object that several
// share, an opening "In tests, …", a gate that stands apart. Reasons and examples are dropped.
std::vector<Clause> parse_sentence(TokenView sentence);

}  // namespace rcg::extract
