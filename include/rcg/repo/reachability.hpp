#pragma once

#include <string>
#include <unordered_set>

#include "rcg/repo/repository.hpp"

namespace rcg {

// Those of `objects` that no ref reaches, nor any worktree's HEAD or index. A partial clone fetches nothing for this.
std::unordered_set<std::string> unreachable_among(const Repository& repository,
                                                  std::unordered_set<std::string> objects);

}  // namespace rcg
