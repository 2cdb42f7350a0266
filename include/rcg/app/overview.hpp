#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rcg/app/history.hpp"
#include "rcg/app/use_cases.hpp"
#include "rcg/report/overview.hpp"

namespace rcg::app {

struct OverviewRequest {
  State state;
  std::optional<std::string> name;  // by default that of the corpus root's folder
  bool with_history = true;
  std::optional<std::string> since;  // the revision after which history starts
  std::vector<std::string> targets;  // to explain besides those that rcg chooses, from the corpus root
};

// What `check`, `log` and `explain` say of one state.
report::OverviewResult overview(Workspace& workspace, const OverviewRequest& request, const Progress& progress);

}  // namespace rcg::app
