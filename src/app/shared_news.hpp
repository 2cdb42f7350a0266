#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "rcg/report/results.hpp"

namespace rcg::app {

// Of two diffs that lead to one merge, the findings of `own` that neither parent had.
inline std::vector<diff::FindingChange> introduced_by_both(const report::DiffResult& own,
                                                           const report::DiffResult& other) {
  std::set<std::string_view> ids;
  for (const diff::FindingChange& change : other.diff.introduced)
    ids.insert(other.head.snapshot.findings[change.finding].id);
  std::vector<diff::FindingChange> both;
  for (const diff::FindingChange& change : own.diff.introduced) {
    if (ids.contains(own.head.snapshot.findings[change.finding].id)) both.push_back(change);
  }
  return both;
}

}  // namespace rcg::app
