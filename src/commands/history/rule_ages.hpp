#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "rcg/engine/workspace.hpp"

namespace rcg::commands {

// Since when a rule has said what it says.
struct RuleAge {
  std::size_t commits = 0;       // of HEAD's first parents that have it; dates can be out of order
  std::optional<Commit> oldest;  // of those
  bool or_earlier = false;       // a shallow clone ends there
};

// By index into `corpus`, which is that of the work tree. Empty outside git. A move or a rewording that keeps the
// meaning makes no rule younger.
std::map<std::size_t, RuleAge> ages_of(engine::Workspace& workspace, const Corpus& corpus,
                                       const std::vector<std::size_t>& rules);

}  // namespace rcg::commands
