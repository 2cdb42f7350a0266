#pragma once

#include <vector>

#include "rcg/policy/assessment.hpp"

namespace rcg::policy {

bool is_outside_constitution(const RuleFile& file);

// The lines that go against an outside constitution in `bare`, which ignores what the repository has decided, and that
// `decided` lets pass. One comparison finds them, whichever setting was the means.
std::vector<Diagnostic> waivers_of_constitution(const Assessment& bare, const Assessment& decided);

}  // namespace rcg::policy
