#pragma once

#include <span>
#include <vector>

#include "lint/project_tree.hpp"
#include "rcg/policy/assessment.hpp"

namespace rcg::lint {

// The project before a change.
struct Earlier {
  ProjectTree* tree = nullptr;  // null if there is no change to judge
  std::span<const RuleFile> files;
};

// The globs, paths and scripts in the rules that fit nothing in `tree`, and which of those the change took away.
std::vector<Diagnostic> find_stale_names(const policy::Assessment& assessment, ProjectTree& tree,
                                         const Earlier& before);

}  // namespace rcg::lint
