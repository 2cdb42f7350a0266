#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "rcg/eval/cases.hpp"

namespace rcg::eval {

struct Cost {
  std::size_t calls = 0;
  std::size_t input_tokens = 0;
  std::size_t output_tokens = 0;
};

// One method on all cases.
struct Run {
  std::string method;
  std::string model;  // PROVIDER:MODEL; empty if it uses none
  std::vector<Prediction> predictions;
  std::vector<Prediction> swapped;  // with `a` and `b` exchanged; empty if that was left out
  Cost cost;                        // of `predictions`
  Cost total_cost;
};

struct Evaluation {
  std::vector<Case> cases;
  std::vector<Run> runs;
};

// A share of nothing has no value.
using Share = std::optional<double>;

struct LabelScore {
  Share precision;
  Share recall;
  Share f1;
};

// A case without an answer counts as wrong, and as unstable.
struct Metrics {
  // Rows are the right labels and columns the predicted ones, as in `label_names()`. A last column is for no answer.
  std::vector<std::vector<std::size_t>> confusion;
  std::vector<LabelScore> labels;  // the first is the conflict's
  Share accuracy;
  Share macro_f1;  // over the labels that are right or predicted for some case
  Share stability;
  std::size_t unanswered = 0;
};

Metrics measure(const std::vector<Case>& cases, const Run& run);

}  // namespace rcg::eval
