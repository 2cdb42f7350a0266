#pragma once

#include "rcg/app/workspace.hpp"
#include "rcg/model/garbage.hpp"

namespace rcg::app {

// Outside git no ref reaches anything, so only the models' replies stay. Throws Error if the store cannot be written.
Collection collect_garbage(Workspace& workspace);

}  // namespace rcg::app
