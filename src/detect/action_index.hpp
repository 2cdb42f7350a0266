#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "detect/claim.hpp"

namespace rcg::detect {

// Finds the claims that a restriction can reach, without looking at the others.
class ActionIndex {
 public:
  void add(const Claim& claim);
  std::vector<const Claim*> candidates(const Claim& restriction) const;

 private:
  std::unordered_map<std::string_view, std::vector<const Claim*>> by_key_;
};

}  // namespace rcg::detect
