#pragma once

#include "extract/token.hpp"

namespace rcg::extract {

// Puts a translated sentence into English order: conditions, then negation and modals, the verb, and its object.
Tokens in_english_order(TokenView sentence, bool verb_last);

}  // namespace rcg::extract
