#pragma once

#include "rcg/engine/workspace.hpp"

namespace rcg::commands {

// Gives an assessment of the work tree or the index the commit of HEAD, if that has each of its rule files as it is.
// A report can then link their lines.
void adopt_head_if_unchanged(const engine::Workspace& workspace, policy::Assessment& assessment);

}  // namespace rcg::commands
