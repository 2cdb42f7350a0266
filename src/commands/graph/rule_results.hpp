#pragma once

#include <string_view>
#include <vector>

#include "rcg/graph/rollup.hpp"

namespace rcg::commands {

// The results of running rules, as JSON or YAML. Throws config::InputError.
std::vector<graph::RuleResult> parse_rule_results(std::string_view text);

}  // namespace rcg::commands
