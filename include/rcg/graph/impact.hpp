#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rcg/graph/graph.hpp"

// Which rules a change to others reaches.
namespace rcg::graph {

enum class Reach {
  direct,
  second_degree,
  further,   // through three or more dependencies
  conflict,  // with an origin, or with a rule that is directly affected
};

// How a vertex relates to the one before it on a path.
struct Step {
  std::size_t vertex = 0;
  Relation relation = Relation::depends_on;
  bool passive = false;  // it is superseded by that one
  std::string detail;    // what they share, or the link's detail
  std::string finding;
  bool accepted = false;
};

struct Affected {
  Reach reach = Reach::direct;
  std::size_t origin = 0;
  std::vector<Step> path;  // never empty; it ends at the affected vertex
  bool former = false;     // the change itself removed this path

  std::size_t vertex() const { return path.back().vertex; }
};

// By reach, the closest tie first. A vertex is there once for its shortest path, and once more if a conflict leads to
// it. A change reaches the rules that depend on a rule, never those that it depends on.
std::vector<Affected> impact(const Graph& graph, const std::vector<std::size_t>& origins);

}  // namespace rcg::graph
