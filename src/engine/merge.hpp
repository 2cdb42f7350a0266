#pragma once

#include <string>
#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::engine {

// A finding on one pair of statements. Those with the same non-empty topic are one disagreement.
struct PairFinding {
  Finding finding;
  std::string topic;
};

// Makes one finding of copies and restatements, and gives each its id. The gravest pair stands for the rest.
std::vector<Finding> merge_pairs(std::vector<PairFinding> pairs, const std::vector<Statement>& statements);

}  // namespace rcg::engine
