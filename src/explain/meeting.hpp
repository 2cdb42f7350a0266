#pragma once

#include <string>

#include "explain/situation.hpp"

// What the conditions of two rules say about each other.
namespace rcg::explain {

// A rule with its conditions held against the work.
struct Placed {
  const Statement* rule = nullptr;
  Limits limits;
};

// An open condition stops mattering if the other rule is about that very case.
void settle_shared_limits(Placed& placed, const Placed& other, const Wording& wording);

// Why the two clauses' conditions cannot hold at once, or "".
std::string why_exclusive(const Placed& a, const Clause& clause_a, const Placed& b, const Clause& clause_b,
                          const Wording& wording);

// The rule as it reads once its conditions hold, clause for clause.
Statement without_conditions(const Placed& placed);

}  // namespace rcg::explain
