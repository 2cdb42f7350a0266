#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/engine/workspace.hpp"
#include "rcg/results/review.hpp"

// Having a reader go through the rules, and keeping what it says.
namespace rcg::commands {

// What is in question: whatever is unread in the work tree, or only what a change brings.
struct ReviewScope {
  std::optional<std::string> range;  // as `compare` takes it
  bool staged = false;
  std::size_t task_tokens = 0;  // 0: what suits the reader
};

// A reader that rcg itself asks.
struct ReviewJudge {
  std::string name;         // PROVIDER[:MODEL], or "command"
  bool is_trusted = false;  // so it needs no trial
};

results::TaskResult next_task(engine::Workspace& workspace, const ReviewScope& scope);
// Puts the prompt where an agent can open it: in `file`, or else in git's folder or a temporary one.
void save_task(const engine::Workspace& workspace, const std::optional<std::string>& file, results::TaskResult& task);

// Throws Error, having recorded nothing, if the reply is not valid.
results::ReviewResult submit_reply(engine::Workspace& workspace, std::string_view text,
                                   const std::optional<std::string>& reader);

// Records each task that the judge answers. If it leaves one unanswered, the result has an error.
results::ReviewResult review_with(engine::Workspace& workspace, const ReviewScope& scope, const ReviewJudge& judge);

// A person's word that these findings, given by the first digits of their ids, are false.
results::ReviewResult rule_compatible(engine::Workspace& workspace, const std::vector<std::string>& ids,
                                      const std::string& reason, const std::optional<std::string>& reader);

// Deletes the verdicts that have ended, and folds the marks of having been read into one.
results::ReviewResult prune_reviews(engine::Workspace& workspace);

}  // namespace rcg::commands
