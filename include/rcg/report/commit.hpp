#pragma once

#include <string>
#include <vector>

#include "rcg/results/results.hpp"

namespace rcg::report {

// For a commit that goes ahead: a few lines on each finding that it introduces. They are not escaped yet.
std::vector<std::string> findings_of_commit(const results::DiffResult& result);

}  // namespace rcg::report
