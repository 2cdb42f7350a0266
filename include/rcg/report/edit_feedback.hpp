#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "rcg/results/edit_feedback.hpp"

namespace rcg::report {

// For the model of an agent that works in `folder`. It states facts and orders nothing, as an agent may take an order
// from a hook for an attack.
std::string render_for_agent(const std::vector<results::EditFeedback>& feedback, const std::filesystem::path& folder);

}  // namespace rcg::report
