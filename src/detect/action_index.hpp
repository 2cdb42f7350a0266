#pragma once

#include <vector>

#include "detect/claim_index.hpp"

namespace rcg::detect {

// Finds the claims that a restriction can reach, without looking at the others.
class ActionIndex {
 public:
  void add(const Claim& claim);
  std::vector<const Claim*> candidates(const Claim& restriction);

 private:
  std::vector<const Claim*> claims_;
  ClaimIndex index_;
};

}  // namespace rcg::detect
