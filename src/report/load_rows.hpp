#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "rcg/explain/costs.hpp"

// Who loads what, folded for people: the rows that `rcg agents` and the HTML report both show.
namespace rcg::report {

// Agents whose totals are the same.
struct CostRow {
  std::vector<std::string> agents;
  explain::Totals totals;
};

// One file, or several of a kind, with all the agents that load it in the same way.
struct LoadRow {
  explain::When when = explain::When::always;
  std::string name;
  std::string how;  // what is to be said beyond `when`: "through CLAUDE.md:3"
  std::size_t bytes = 0;
  std::size_t description_bytes = 0;
  std::map<std::string, std::string> agents;  // each with its proviso or doubt, if it has one
  std::vector<LoadRow> members;               // empty for one file
};

// The costliest first.
std::vector<CostRow> cost_rows(const std::vector<explain::AgentCosts>& costs);
// By `when`, and then the costliest first.
std::vector<LoadRow> load_rows(const std::vector<explain::AgentCosts>& costs);

// "Always", "By path or folder"
std::string title_of(explain::When when);

}  // namespace rcg::report
