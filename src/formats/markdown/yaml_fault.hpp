#pragma once

#include <span>

#include "formats/markdown/lines.hpp"

namespace rcg::formats {

// The line at which an agent that reads the front matter `keys` as YAML gives up; 0 if it does not.
int find_yaml_fault(std::span<const Line> keys);

}  // namespace rcg::formats
