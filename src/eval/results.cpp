#include "rcg/eval/results.hpp"

#include <algorithm>
#include <numeric>

namespace rcg::eval {
namespace {

Share share_of(std::size_t part, std::size_t whole) {
  return whole == 0 ? Share() : static_cast<double>(part) / static_cast<double>(whole);
}

bool is_stable(const Run& run, std::size_t index) {
  return !run.predictions[index].label.empty() && run.predictions[index].label == run.swapped[index].label;
}

}  // namespace

Metrics measure(const std::vector<Case>& cases, const Run& run) {
  const std::vector<std::string> labels = label_names();
  const auto position = [&](const std::string& label) {
    return static_cast<std::size_t>(std::ranges::find(labels, label) - labels.begin());
  };
  Metrics metrics;
  metrics.confusion.assign(labels.size(), std::vector<std::size_t>(labels.size() + 1));
  std::size_t stable = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    ++metrics.confusion[position(cases[i].label)][position(run.predictions[i].label)];
    if (!run.swapped.empty() && is_stable(run, i)) ++stable;
  }

  std::size_t right = 0;
  std::vector<double> f1_scores;
  for (std::size_t label = 0; label < labels.size(); ++label) {
    const std::vector<std::size_t>& row = metrics.confusion[label];
    const std::size_t actual = std::reduce(row.begin(), row.end());
    std::size_t predicted = 0;
    for (const auto& any_row : metrics.confusion) predicted += any_row[label];
    const Share f1 = share_of(2 * row[label], predicted + actual);
    metrics.labels.push_back({share_of(row[label], predicted), share_of(row[label], actual), f1});
    if (f1) f1_scores.push_back(*f1);
    right += row[label];
    metrics.unanswered += row.back();
  }
  metrics.accuracy = share_of(right, cases.size());
  if (!f1_scores.empty()) {
    metrics.macro_f1 = std::accumulate(f1_scores.begin(), f1_scores.end(), 0.0) / static_cast<double>(f1_scores.size());
  }
  metrics.stability = share_of(stable, run.swapped.size());
  return metrics;
}

}  // namespace rcg::eval
