#pragma once

#include <string_view>
#include <vector>

#include "rcg/model/passage.hpp"

namespace rcg::formats {

// Sets each passage's `starts` by finding its lines in the decoded `source`. The readers cannot tell: Markdown is
// tidied before it is parsed, and YAML is unescaped.
void find_start_columns(std::string_view source, std::vector<Passage>& passages);

}  // namespace rcg::formats
