#pragma once

#include <string_view>
#include <vector>

#include "rcg/formats/document.hpp"

namespace rcg::formats {

bool ends_with_import(std::string_view text);

// The first mention of each target, outside code.
std::vector<Import> find_imports(const std::vector<Passage>& passages);

}  // namespace rcg::formats
