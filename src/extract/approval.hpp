#pragma once

#include "extract/clause.hpp"

namespace rcg::extract {

// Sets the clause's gate, and leaves its verb and phrases saying what the gate is about. "Never deploy without
// approval" and "get approval to deploy" both become "deploy, asking first".
void read_approval(Clause& clause);

// Whether the clause says to ask, or not to, but not about what.
bool is_bare_gate(const Clause& clause);

}  // namespace rcg::extract
