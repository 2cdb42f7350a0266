#pragma once

#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::lint {

// Rules that an agent is told twice, and files that were copies of each other but have drifted apart.
std::vector<Diagnostic> find_repetition(const Corpus& corpus);

}  // namespace rcg::lint
