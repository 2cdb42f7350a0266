#pragma once

#include <string>
#include <vector>

namespace rcg::formats {

// The patterns of `values`, each a comma-separated list of globs. Adds to `problems` what it must leave out.
std::vector<std::string> to_globs(const std::vector<std::string>& values, std::vector<std::string>& problems);

}  // namespace rcg::formats
