#pragma once

#include <string_view>
#include <vector>

namespace rcg::formats {

// The names of the agents that a project shows to be in use by having a file at `path`.
std::vector<std::string_view> agents_shown_by(std::string_view path);

}  // namespace rcg::formats
