#pragma once

#include <vector>

#include "formats/markdown/tidy.hpp"
#include "rcg/model/passage.hpp"

namespace rcg::formats {

std::vector<Passage> read_blocks(const TidyText& text, std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::formats
