#pragma once

#include <vector>

#include "rcg/formats/document.hpp"

namespace rcg::formats {

// Takes `priority`, `supersedes` or `overrides` into `declared`. False for any other key.
bool read_rank(const Setting& setting, Declared& declared, std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::formats
