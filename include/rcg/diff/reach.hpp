#pragma once

#include "rcg/model/reach.hpp"
#include "rcg/model/snapshot.hpp"

namespace rcg::diff {

Reach reach_of(const Corpus& corpus, const Finding& finding);

// The part of `reach` that `known` lacks. Where it is unsure of two globs, it takes them to differ.
Reach reach_beyond(Reach reach, const Reach& known);

// For two parts of one reach.
bool have_common_part(const Reach& a, const Reach& b);

// `reach` as it is after the folder `from` was renamed.
Reach with_folder_renamed(Reach reach, const std::string& from, const std::string& to);

}  // namespace rcg::diff
