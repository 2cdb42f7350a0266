#pragma once

#include <vector>

#include "formats/gathering.hpp"

namespace rcg::formats {

// Adds to `all` the files that the project's settings tell an agent to load.
void add_named_in_settings(Gathering& corpus, Loader& loader, std::vector<Found>& all);

}  // namespace rcg::formats
