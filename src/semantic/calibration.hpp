#pragma once

#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

#include "rcg/model/statement.hpp"

namespace rcg::semantic {

// An entailment model calls two rules contradictory whenever they describe different scenes, as one in ten neighbours
// do. This weighs its score with what the built-in analyser knows of the two. docs/measurements.md has its effect.
class Calibration {
 public:
  // `rules` must outlive this object.
  explicit Calibration(const std::vector<Statement>& rules);

  // In a conflict of the rules at `a` and `b`, given the judge's probability of a contradiction.
  double confidence(std::size_t a, std::size_t b, double similarity, double contradiction) const;
  // The same if the judge were as sure as it commonly gets. A pair for which that is too little need not be judged.
  double best_confidence(std::size_t a, std::size_t b, double similarity) const;

 private:
  struct Traits {
    explicit Traits(const Statement& rule);

    std::set<std::string_view> terms;
    std::set<std::string_view> verbs;
    std::set<std::string_view> decisions;
    bool holds_back = false;
    bool goes_ahead = false;
    bool has_quantity = false;
    bool is_fragment = false;
  };

  const std::vector<Statement>& rules_;
  std::vector<Traits> traits_;
};

}  // namespace rcg::semantic
