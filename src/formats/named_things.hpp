#pragma once

#include <vector>

#include "rcg/model/named_thing.hpp"
#include "rcg/model/passage.hpp"

namespace rcg::formats {

// The paths and package scripts in the text, whether it gives an order or only tells where things are.
std::vector<NamedThing> find_named_things(const std::vector<Passage>& passages);

}  // namespace rcg::formats
