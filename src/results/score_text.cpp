#include "rcg/results/score_text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace rcg::results {
namespace {

double thousandths(double score) { return std::floor(score * 1000 + 1e-6) / 1000; }

}  // namespace

std::string score_text(double score) { return fmt::format("{:.3f}", thousandths(score)); }

std::string delta_text(double score, double delta) {
  return fmt::format("{:+.3f}", thousandths(score) - thousandths(score - delta));
}

}  // namespace rcg::results
