#pragma once

#include <map>
#include <string>
#include <vector>

#include "rcg/config/policy.hpp"
#include "rcg/model/rule_file.hpp"

namespace rcg::app {

// How files with these paths and texts would be loaded. One that has no known name counts as listed under `include`.
std::vector<RuleFile> imagined_files(const std::map<std::string, std::string>& texts, config::Config config);

}  // namespace rcg::app
