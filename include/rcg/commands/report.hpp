#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rcg/commands/history.hpp"
#include "rcg/engine/workspace.hpp"
#include "rcg/results/overview.hpp"

namespace rcg::commands {

struct OverviewRequest {
  engine::State state;
  std::optional<std::string> name;  // by default that of the corpus root's folder
  bool with_history = true;
  std::optional<std::string> since;  // the revision after which history starts
  std::vector<std::string> targets;  // to explain besides those that rcg chooses, from the corpus root
};

// What `check`, `log` and `explain` say of one state.
results::OverviewResult overview(engine::Workspace& workspace, const OverviewRequest& request,
                                 const Progress& progress);

}  // namespace rcg::commands
