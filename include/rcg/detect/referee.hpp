#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "rcg/detect/analyse.hpp"

namespace rcg::detect {

// A model's word that two rules cannot both be followed.
struct Opinion {
  std::size_t a = 0;
  std::size_t b = 0;
  double confidence = 0;
  std::string reason;
};

// Puts opinions through the questions of scope, exception and precedence that a detector's clash must pass.
class Referee {
 public:
  // `corpus` must outlive this object.
  Referee(const Corpus& corpus, const Options& options);
  ~Referee();

  // Whether an opinion on the two rules could become a finding.
  bool can_clash(std::size_t a, std::size_t b);
  // One finding for each disagreement. `model` becomes its `detector`.
  std::vector<Finding> findings(const std::vector<Opinion>& opinions, const std::string& model);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rcg::detect
