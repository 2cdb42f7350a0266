#pragma once

#include <vector>

#include "rcg/engine/workspace.hpp"
#include "rcg/results/checks.hpp"

namespace rcg::commands {

// Of every page, under the settings of the files on disk.
std::vector<results::CheckStanding> list_checks(engine::Workspace& workspace);

}  // namespace rcg::commands
