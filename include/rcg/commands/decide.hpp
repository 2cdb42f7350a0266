#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "rcg/engine/workspace.hpp"
#include "rcg/results/results.hpp"

// Deciding on findings. As with the other use cases, nothing here prints.
namespace rcg::commands {

inline constexpr const char* kBaselineReason = "Already there when rcg was adopted";

struct AcceptRequest {
  std::vector<std::string> ids;  // whole, or their first digits
  bool all = false;              // every open finding that weighs on the score
  bool prune = false;            // delete the stale entries
  std::string reason = kBaselineReason;
};

// Edits .rcg/accepted.yaml on disk, if there is anything to record. `{.all = true}` accepts today's findings.
results::AcceptResult accept(engine::Workspace& workspace, const AcceptRequest& request);

// Checks `text` as a new rule in `file`, which need not exist. Writes nothing.
results::ProposalResult propose(engine::Workspace& workspace, const std::string& text,
                                const std::filesystem::path& file);

struct RecordsRequest {
  std::string folder = ".rcg/decisions";  // from the corpus root
  std::size_t limit = 50;                 // of the records that await a decision
  std::optional<std::string> branch;
};

// Writes a decision record for each open conflict that has none.
results::RecordsResult write_records(engine::Workspace& workspace, const RecordsRequest& request);
// Commits the options that are ticked in the records on disk, on a new branch from HEAD.
results::AppliedResult apply_records(engine::Workspace& workspace, const RecordsRequest& request);

}  // namespace rcg::commands
