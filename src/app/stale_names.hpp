#pragma once

#include <vector>

#include "app/project_tree.hpp"
#include "rcg/report/results.hpp"

namespace rcg::app {

// The globs, paths and scripts in the rule files of `assessment` that name nothing in `tree`. With the tree `before` a
// change, what that change takes away is reported as such.
std::vector<Diagnostic> find_stale_names(const report::Assessment& assessment, ProjectTree& tree, ProjectTree* before);

}  // namespace rcg::app
