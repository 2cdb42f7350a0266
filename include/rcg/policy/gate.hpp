#pragma once

#include <vector>

#include "rcg/policy/assessment.hpp"

// What blocks, and what passes.
namespace rcg::policy {

// That of a report is the worst of its parts'.
enum class Status { pass, warn, fail };

void sort_gravest_first(std::vector<Finding>& findings);

bool is_under_min_score(const Assessment& assessment);

Status status_of(const Finding& finding);
// An error fails, or making a file unreadable would be a way past the gate.
Status status_of(const std::vector<Diagnostic>& diagnostics);
Status status_of(const Assessment& assessment);

}  // namespace rcg::policy
