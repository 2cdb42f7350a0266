#pragma once

#include "rcg/engine/workspace.hpp"
#include "rcg/results/fix.hpp"

namespace rcg::commands {

// Applies the proved corrections to the rule files on disk.
results::FixResult fix(engine::Workspace& workspace, bool is_dry_run);

}  // namespace rcg::commands
