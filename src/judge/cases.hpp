#pragma once

#include <string>
#include <vector>

#include "rcg/judge/situation.hpp"
#include "rcg/model/rule_file.hpp"

// What the limits and headings of two statements say about each other.
namespace rcg::judge {

// The cases in which a statement, or one of its claims, holds.
struct Case {
  Case(const Statement& whole, const Claim* part, const std::vector<Facet>& of_file);

  const Statement& statement;
  const Claim* claim;
  std::vector<const Phrase*> limits;
  std::vector<Facet> facets;
};

std::string opening_word(const Phrase& limit);

// Why the two cannot hold at once, or "".
std::string why_exclusive(const Case& a, const Case& b, const Situation& situation);

// What narrows one case, and is known neither of the other nor of the work. Each may be null.
struct Narrowing {
  const Phrase* limit = nullptr;
  const Phrase* condition = nullptr;  // a limit that the work leaves open
  const Phrase* heading = nullptr;
  const Phrase* topic = nullptr;  // a label or heading that names a side of the work, such as "Logging"

  const Phrase* any() const { return limit != nullptr ? limit : heading; }
};

// Whether their lead-ins, and their limits in the roles from `least` on that the work does not meet, are the same.
bool have_like_limits(const Case& a, const Case& b, Phrase::Role least, const Situation& situation);

Narrowing narrowing_of(const Case& narrower, const Case& other, const Situation& situation);

}  // namespace rcg::judge
