#pragma once

#include <string>
#include <vector>

#include "cli/command_table.hpp"

namespace rcg::cli {

// What `rcg --help` prints.
std::string overview(const std::vector<Task>& tasks);

// In roff.
std::string man_page(const std::vector<Usage>& usages);

}  // namespace rcg::cli
