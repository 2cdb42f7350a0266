#pragma once

#include <vector>

#include "extract/draft.hpp"

namespace rcg::extract {

// The clauses of a sentence, each completed with what it shares with its neighbours: a negation, a verb, an object
// or a gate.
std::vector<Draft> parse_sentence(TokenView sentence);

// Copies the spans of one role.
void copy_spans(const Draft& from, Role role, Draft& to, Role as);

}  // namespace rcg::extract
