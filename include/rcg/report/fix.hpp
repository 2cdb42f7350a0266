#pragma once

#include <string>

#include "rcg/results/fix.hpp"

namespace rcg::report {

std::string render_fix(const results::FixResult& result, bool as_json);

}  // namespace rcg::report
