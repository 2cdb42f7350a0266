#pragma once

#include <span>
#include <vector>

#include "rcg/model/candidate.hpp"
#include "rcg/model/snapshot.hpp"

namespace rcg::checks {

// What every check finds among all the corpus's statements, or among those `chosen`. The candidates point into
// `corpus`.
std::vector<Candidate> propose(const Corpus& corpus);
std::vector<Candidate> propose(const Corpus& corpus, std::span<const std::size_t> chosen);

}  // namespace rcg::checks
