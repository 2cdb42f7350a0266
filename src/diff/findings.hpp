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
std::vector<FindingChange> findings_beyond(const Snapshot& own, const Snapshot& other,
                                           const std::vector<std::vector<Trace>>& traces);

}  // namespace rcg::diff
