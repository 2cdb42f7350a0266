#pragma once

#include <vector>

#include "rcg/formats/document.hpp"

namespace rcg::formats {

// The first mention of each target, outside code.
std::vector<Import> find_imports(const std::vector<Passage>& passages);

}  // namespace rcg::formats
