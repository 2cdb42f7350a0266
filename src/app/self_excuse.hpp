#pragma once

#include <vector>

#include "rcg/app/use_cases.hpp"

// The ways in which a change could excuse itself.
namespace rcg::app {

// All that makes `head` more lenient than `base`: settings, acceptances, and ranks declared in rule files.
std::vector<config::Loosening> loosenings_between(const report::Assessment& base, const report::Assessment& head);

// Takes back the priorities and precedence that rule files declare in `head` and did not in `base`.
void keep_ranks_of(const Corpus& base, Corpus& head);

// Reopens the findings of the head that only an old comment covers, which was written for other rules; and, if the
// policy is the base's, all that the base did not accept.
void limit_acceptances(report::DiffResult& result);

}  // namespace rcg::app
