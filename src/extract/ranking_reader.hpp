#pragma once

#include <vector>

#include "extract/token.hpp"

namespace rcg::extract {

// What a sentence declares of which rule file takes precedence over which.
std::vector<Ranking> read_rankings(TokenView sentence);

}  // namespace rcg::extract
