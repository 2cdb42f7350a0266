#pragma once

#include <string>

#include "rcg/model/garbage.hpp"

namespace rcg::report {

std::string render_collection(const Collection& collection, bool as_json);

}  // namespace rcg::report
