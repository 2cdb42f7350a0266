#pragma once

#include <string>
#include <string_view>

#include "rcg/report/report.hpp"

namespace rcg::report {

// Printable, with each run of white space as one space.
std::string one_line(std::string_view text);

}  // namespace rcg::report
