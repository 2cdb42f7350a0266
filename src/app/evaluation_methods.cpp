#include "app/evaluation_methods.hpp"

#include "rcg/eval/baselines.hpp"
#include "rcg/providers/llm.hpp"

namespace rcg::app {
namespace {

using Cases = std::vector<eval::Case>;
using Predictions = std::vector<eval::Prediction>;

Predictions keyword_method(const Bench& /*bench*/, const Cases& cases) {
  Predictions predictions;
  for (const eval::Case& sample : cases) predictions.push_back(eval::by_keywords(sample));
  return predictions;
}

Predictions llm_method(const Bench& bench, const Cases& cases) {
  return eval::by_asking(*bench.models.llm(bench.llm), cases);
}

Predictions llm_review_method(const Bench& bench, const Cases& cases) {
  return eval::by_asking_twice(*bench.models.llm(bench.llm), cases);
}

}  // namespace

std::vector<Method> all_methods() {
  return {
      {"keyword", Method::Needs::nothing, keyword_method},
      {"llm", Method::Needs::llm, llm_method},
      {"llm-review", Method::Needs::llm, llm_review_method},
  };
}

}  // namespace rcg::app
