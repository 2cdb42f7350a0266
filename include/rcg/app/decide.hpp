#pragma once

#include <string>
#include <vector>

#include "rcg/app/workspace.hpp"
#include "rcg/report/results.hpp"

// Deciding on findings. As with the other use cases, nothing here prints.
namespace rcg::app {

inline constexpr const char* kBaselineReason = "Already there when rcg was adopted";

struct AcceptRequest {
  std::vector<std::string> ids;  // whole, or their first digits
  bool all = false;              // every open finding that weighs on the score
  bool prune = false;            // delete the stale entries
  std::string reason = kBaselineReason;
};

// Edits .rcg/accepted.yaml on disk, if there is anything to record. `{.all = true}` accepts today's findings.
report::AcceptResult accept(Workspace& workspace, const AcceptRequest& request);

}  // namespace rcg::app
