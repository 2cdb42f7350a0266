#pragma once

#include <string_view>

namespace rcg::facts {

// The share of the larger text's lines that both have.
double likeness_of(std::string_view text, std::string_view other);

}  // namespace rcg::facts
