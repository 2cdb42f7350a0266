#pragma once

#include <string>

namespace rcg::results {

// Rounded down, so that only a flawless corpus shows 1.000.
std::string score_text(double score);

// "+0.125": the difference between `score` and `score - delta`, as the two are shown.
std::string delta_text(double score, double delta);

}  // namespace rcg::results
