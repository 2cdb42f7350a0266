#pragma once

#include <string>

#include "rcg/engine/workspace.hpp"

namespace rcg::cli {

// A path is from the current folder, as in git. One copied from a report is from the corpus root, and works too.
std::string from_corpus_root(const engine::Workspace& workspace, const std::string& given);

}  // namespace rcg::cli
