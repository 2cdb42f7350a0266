#pragma once

#include <string>
#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::detect {

struct Candidate {
  Finding finding;
  std::string topic;  // see Clash
};

// One finding for each disagreement, however often its rules are copied or restated. The gravest come first.
std::vector<Finding> merge_candidates(std::vector<Candidate> candidates, const std::vector<Statement>& rules);

}  // namespace rcg::detect
