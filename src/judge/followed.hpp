#pragma once

#include "rcg/model/candidate.hpp"
#include "rcg/model/rule_file.hpp"

// A document that a rule points to also explains, shows and weighs alternatives, so only its firm orders count.
namespace rcg::judge {

// Whether both sides say "always" or "never".
bool are_both_universal(const Candidate& candidate);

// `a` and `b` are the files of its sides, and one at least is followed.
bool counts_though_followed(const Candidate& candidate, const RuleFile& a, const RuleFile& b);

}  // namespace rcg::judge
