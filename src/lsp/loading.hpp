#pragma once

#include <string>
#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::lsp {

// One line for each way in which agents load a statement of `file`: "Always: Claude Code, Codex".
std::vector<std::string> ways_of_loading(const RuleFile& file, const Statement& statement);

}  // namespace rcg::lsp
