#pragma once

#include <vector>

#include "rcg/explain/costs.hpp"
#include "rcg/model/snapshot.hpp"

// What `explain` and `agents` share, so that they agree.
namespace rcg::commands {

// `corpus` was read from `files`.
std::vector<explain::AgentCosts> costs_of(FileSet& files, const Corpus& corpus, const explain::Work& work);

// Whether it says that a file, or a part of one, may not reach an agent.
bool is_on_loading(const Diagnostic& diagnostic);

}  // namespace rcg::commands
