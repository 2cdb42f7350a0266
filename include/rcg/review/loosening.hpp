#pragma once

#include <vector>

#include "rcg/config/policy.hpp"
#include "rcg/policy/loosening.hpp"

// The ways in which a change to the records could let itself through the gate.
namespace rcg::review {

// Each new `compatible`, and each fault of `base` that `corpus`, which is the head's, would still have but for the way
// in which `head` has deleted, weakened or overtaken its verdict.
std::vector<policy::Loosening> loosenings(const config::Policy& base, const config::Policy& head, const Corpus& corpus);

// `head`, less whatever makes it more lenient than `base`. Its marks still say what has been read.
config::Reviews without_loosenings(const config::Reviews& base, config::Reviews head);

}  // namespace rcg::review
