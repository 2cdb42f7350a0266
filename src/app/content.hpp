#pragma once

#include "rcg/app/workspace.hpp"
#include "rcg/report/results.hpp"

// Diagnostics about what the rules say, most of which need the whole tree. So they are no part of a snapshot, nothing
// stores them, and the hook does not look for them.
namespace rcg::app {

void add_content_diagnostics(report::Assessment& assessment, const Project& project);

// The same for both sides of a change.
void add_content_diagnostics(report::DiffResult& result, const Project& before, const Project& after);

}  // namespace rcg::app
