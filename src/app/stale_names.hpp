#pragma once

#include <span>
#include <vector>

#include "app/project_tree.hpp"
#include "rcg/report/results.hpp"

namespace rcg::app {

// The project before a change.
struct Earlier {
  ProjectTree* tree = nullptr;  // null if there is no change to judge
  std::span<const RuleFile> files;
};

// The globs, paths and scripts in the rules that fit nothing in `tree`, and which of those the change took away.
std::vector<Diagnostic> find_stale_names(const report::Assessment& assessment, ProjectTree& tree,
                                         const Earlier& before);

}  // namespace rcg::app
