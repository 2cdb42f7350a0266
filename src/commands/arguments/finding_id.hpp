#pragma once

#include <cstddef>
#include <string>

#include "rcg/policy/assessment.hpp"

namespace rcg::commands {

inline constexpr std::size_t kShortestId = 4;

// Without the brackets in which reports print an id. Throws Error if it is too short.
std::string typed_id(std::string id);

// The open or accepted finding whose id starts so, or null. Throws Error if there are several.
const Finding* find_by_id(const policy::Assessment& assessment, const std::string& id);

}  // namespace rcg::commands
