#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "commands/history/timeline.hpp"

namespace rcg::commands {

// Accepting a finding, or ceasing to, is not what introduced it.
Timeline::Assessed with_all_findings(policy::Assessment assessment);

// By finding, open or accepted, the entry of `history` that introduced it, through any rewording. `history` runs along
// first parents up to `subject`. Findings that are older than it, or only for information, have none.
std::map<std::string, std::size_t> origins_of(engine::Workspace& workspace, const policy::Assessment& subject,
                                              const results::LogResult& history);

}  // namespace rcg::commands
