#pragma once

#include "extract/draft.hpp"

namespace rcg::extract {

// Finds one clause's mood, verb, subject and object.
Draft parse_clause(TokenView words);

// Parses words that name an action in any form: "you push", "pushing it", "a push".
Draft parse_action(TokenView tokens);

// Adds `tokens` to the draft as phrases, the first of them in `role`.
void add_spans(Draft& draft, TokenView tokens, Role role);

}  // namespace rcg::extract
