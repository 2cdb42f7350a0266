#pragma once

#include <vector>

#include "formats/loader.hpp"

namespace rcg::formats {

// Sets `cut_at` of the loads that an agent's cap cuts. For the agents in use it reports those, and the size of what
// they always load if that is large or `is_asked`.
void apply_size_caps(FileLookup& source, Loader& loader, bool is_asked, std::vector<RuleFile>& files,
                     std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::formats
