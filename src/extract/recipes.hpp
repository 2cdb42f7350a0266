#pragma once

#include <vector>

#include "extract/frame.hpp"

namespace rcg::extract {

struct RecipeLine {
  std::string_view text;
  int offset = 0;  // in lines from the block's first
  std::vector<Clause> clauses;
};

// The commands that a shell block tells the reader to run. Those shown as bad examples are left out.
std::vector<RecipeLine> read_recipe(std::string_view block, const Frames& frames, const Lexicon& lexicon);

}  // namespace rcg::extract
