#pragma once

#include <cstddef>
#include <string>

#include "rcg/results/review.hpp"

// Only the JSON holds the diagnostics.
namespace rcg::report {

// As text, the prompt alone, or else where to find it.
std::string render_task(const results::TaskResult& result, bool as_json);
// One part of the prompt, from 1, small enough for any agent to show its model. Throws Error past the last.
std::string render_task_page(const results::TaskResult& result, std::size_t page);
std::string render_review(const results::ReviewResult& result, bool as_json);

}  // namespace rcg::report
