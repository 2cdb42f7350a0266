#pragma once

#include <vector>

#include "diff/matching.hpp"
#include "rcg/diff/diff.hpp"

namespace rcg::diff {

// What became of each linked rule, in the head's order. Unchanged rules are among them.
std::vector<Edit> describe_links(const Corpus& base, const Corpus& head, std::vector<Link> links);

// Whether the rule says what it said, to the same files.
bool keeps_meaning(const Edit& edit);

}  // namespace rcg::diff
