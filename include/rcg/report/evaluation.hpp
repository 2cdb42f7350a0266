#pragma once

#include <string>

#include "rcg/eval/results.hpp"

namespace rcg::report {

std::string evaluation_text(const eval::Evaluation& evaluation, bool with_misses);
std::string evaluation_json(const eval::Evaluation& evaluation);

}  // namespace rcg::report
