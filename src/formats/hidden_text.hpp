#pragma once

#include <string_view>
#include <vector>

#include "rcg/model/diagnostic.hpp"

namespace rcg::formats {

// Reports the lines of decoded `text` that hold characters which a model reads and a reviewer does not see.
void report_hidden_text(std::string_view text, std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::formats
