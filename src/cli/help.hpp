#pragma once

#include <string>
#include <vector>

#include "cli/command_table.hpp"

namespace rcg::cli {

// What `rcg --help` prints.
std::string overview(const std::vector<Task>& tasks);

}  // namespace rcg::cli
