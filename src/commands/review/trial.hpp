#pragma once

#include <optional>

#include "rcg/engine/workspace.hpp"
#include "rcg/providers/reader.hpp"

namespace rcg::commands {

// Gives the reader one small task whose answer is known. The cache makes that once for each model.
// Nothing in a dry run. Throws Error if no reply comes, since an outage must not pass for a weak model.
std::optional<bool> passes_trial(engine::Workspace& workspace, providers::Reader& reader);

}  // namespace rcg::commands
