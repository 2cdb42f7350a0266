#pragma once

#include <cstddef>
#include <vector>

#include "rcg/diff/diff.hpp"

namespace rcg::diff {

// Where a rule of one snapshot is in the other.
struct Trace {
  std::size_t rule = 0;
  const Edit* edit = nullptr;
};

// The findings of `own` that `other` lacks or has in a milder form. `traces` is indexed by the rules of `own`.
std::vector<FindingChange> findings_beyond(const std::vector<Finding>& own, const std::vector<Finding>& other,
                                           const std::vector<std::vector<Trace>>& traces, std::size_t other_rule_count);

// For each finding of `own`, those of `other` that it continues, less any milder ones beside one that is as grave.
std::vector<std::vector<std::size_t>> continued_findings(const std::vector<Finding>& own,
                                                         const std::vector<Finding>& other,
                                                         const std::vector<std::vector<Trace>>& traces,
                                                         std::size_t other_rule_count);

}  // namespace rcg::diff
