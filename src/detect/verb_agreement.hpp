#pragma once

#include "detect/claim.hpp"

namespace rcg::detect {

// Given that both clauses name one thing, the restriction in `key_role` and the action in `role`: how surely the action
// does to it what the restriction speaks of, from 0 to 1.
double verbs_agree(const Clause& restriction, const Clause& action, Role key_role, Role role);

}  // namespace rcg::detect
