#pragma once

#include "rcg/engine/workspace.hpp"
#include "rcg/model/garbage.hpp"

namespace rcg::commands {

// Outside git no ref reaches anything, so only the models' replies stay. Throws Error if the store cannot be written.
Collection collect_garbage(engine::Workspace& workspace);

}  // namespace rcg::commands
