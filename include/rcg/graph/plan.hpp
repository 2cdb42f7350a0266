#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rcg/graph/graph.hpp"

// In which order rules can be run. Every number is an index into the graph's vertices.
namespace rcg::graph {

struct SharedEntity {
  std::string label;
  std::vector<std::size_t> vertices;
};

// Rules that all depend on each other.
struct Cycle {
  std::vector<std::size_t> vertices;
  std::vector<std::size_t> path;  // a shortest round through the first: each depends on the next, the last on the first
};

struct Plan {
  std::vector<SharedEntity> shared;  // the most widely shared first
  // A stage needs only those before it, so its rules can run in parallel.
  std::vector<std::vector<std::size_t>> stages;
  std::vector<Cycle> cycles;
  std::vector<std::size_t> blocked;                    // in a cycle or behind one, and so in no stage
  std::vector<std::vector<std::size_t>> dependencies;  // of each vertex

  // The stages, then the blocked rules, each cycle before what depends on it.
  std::vector<std::size_t> order() const;
};

Plan plan(const Graph& graph);

}  // namespace rcg::graph
