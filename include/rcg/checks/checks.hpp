#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rcg/model/candidate.hpp"
#include "rcg/model/snapshot.hpp"

namespace rcg::checks {

// What every check finds among all the corpus's statements, or among those `chosen`. The candidates point into
// `corpus`.
std::vector<Candidate> propose(const Corpus& corpus);
std::vector<Candidate> propose(const Corpus& corpus, std::span<const std::size_t> chosen);

std::vector<std::string_view> check_names();

}  // namespace rcg::checks
