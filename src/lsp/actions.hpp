#pragma once

#include <string>
#include <vector>

#include "lsp/problems.hpp"

namespace rcg::lsp {

inline constexpr const char* kQuickFix = "quickfix";
inline constexpr const char* kFixAll = "source.fixAll.rcg";

// The answer to a request for code actions. `problems` are those of the file at `path`.
Json actions_for(View& view, const std::string& path, const std::vector<Problem>& problems, const Json& request);

}  // namespace rcg::lsp
