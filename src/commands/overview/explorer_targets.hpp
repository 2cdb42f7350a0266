#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "rcg/results/overview.hpp"

namespace rcg::commands {

// The `named` paths and one for each set of scopes. Then, until there are `most` besides the named: the findings'
// witnesses, one for each file type in each such set, and the other `files`.
results::Targets choose_targets(const Snapshot& snapshot, const std::set<std::string>& files,
                                const std::vector<std::string>& named, std::size_t most);

}  // namespace rcg::commands
