#pragma once

#include <vector>

#include "rcg/facts/project.hpp"
#include "rcg/policy/assessment.hpp"

namespace rcg::lint {

// The globs of rule files and list entries that no file matches.
std::vector<Diagnostic> find_idle_globs(const policy::Assessment& assessment, facts::Project& project);

}  // namespace rcg::lint
