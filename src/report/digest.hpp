#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "rcg/results/results.hpp"

// The groupings that every format shares.
namespace rcg::report {

std::string_view name_of(policy::Status status);

// One entry per rule id, at its first place, with the other places as its copies.
std::vector<Side> distinct_rules(const Corpus& corpus, const std::vector<std::size_t>& rules);
std::vector<Side> distinct_rules(const Corpus& corpus);

struct RuleShare {
  Side side;
  double share = 0;
};

// The rules that lower the score, the costliest first.
std::vector<RuleShare> shares_of(const policy::Assessment& assessment);

}  // namespace rcg::report
