#pragma once

#include <set>
#include <string>
#include <vector>

namespace rcg {

// In place of an agent's name: the rule is the team's, and binds them all.
inline constexpr const char* kEveryAgent = "*";

// Files to which both sides of a conflict apply, and the agents that meet it there.
struct Encounter {
  std::vector<std::string> globs;  // a file matches all of them
  bool on_demand = false;          // a side is loaded only for some task
  std::set<std::string> both_sides;
  std::set<std::string> one_side;  // these get other orders than some other agent does

  bool operator==(const Encounter&) const = default;
};

// Everywhere that a conflict is met.
using Reach = std::vector<Encounter>;

}  // namespace rcg
