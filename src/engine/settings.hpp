#pragma once

#include <vector>

#include "engine/review_records.hpp"
#include "rcg/engine/engine.hpp"
#include "rcg/formats/file_lookup.hpp"

namespace rcg::engine {

// The files under `.rcg/`, with what the user and the input change in them. Throws Error for a mistake in one, unless
// the input says to go on without it.
config::Policy read_policy(formats::FileLookup& files, const Input& input, const Overrides& overrides,
                           ReviewRecords& records, std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::engine
