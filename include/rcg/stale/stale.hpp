#pragma once

#include <string>
#include <vector>

#include "rcg/facts/project.hpp"
#include "rcg/policy/assessment.hpp"

// Holds the statements of a corpus against the project around it.
namespace rcg::stale {

// Returns the diagnostics, at their configured levels, and fills `assessment.backings`.
std::vector<Diagnostic> find_stale_statements(policy::Assessment& assessment, facts::Project& project);
// Only the copies that fell behind, which needs no file but the rules'.
std::vector<Diagnostic> find_lagging_copies(const policy::Assessment& assessment, facts::Project& project);

}  // namespace rcg::stale
