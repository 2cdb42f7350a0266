#pragma once

#include "detect/claim.hpp"

namespace rcg::detect {

struct Match {
  double score = 0;
  bool exact = false;  // neither phrase says more than the other
};

// How well `found`, with its clause's verb, is an instance of `wanted`, which must have an essential term.
Match match_phrase(const Phrase& wanted, const Clause& restriction, const Phrase& found, const Clause& action);

}  // namespace rcg::detect
