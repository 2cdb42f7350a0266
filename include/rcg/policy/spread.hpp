#pragma once

#include <map>
#include <string>

#include "rcg/diff/diff.hpp"
#include "rcg/model/reach.hpp"
#include "rcg/policy/assessment.hpp"

namespace rcg::policy {

// By finding id: where an old or accepted finding is met that it was not before.
using Spread = std::map<std::string, Reach>;
// New names, by old name.
using RenamedFolders = std::map<std::string, std::string>;

// The findings of `head` that reach further than they did in `base`, and than an acceptance allows. `change` compares
// the two.
Spread spread_of(const Assessment& base, const Assessment& head, const diff::Diff& change,
                 const RenamedFolders& renamed, bool policy_from_base);

}  // namespace rcg::policy
