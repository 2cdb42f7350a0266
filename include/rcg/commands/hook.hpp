#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "rcg/commands/review.hpp"
#include "rcg/engine/workspace.hpp"
#include "rcg/results/results.hpp"

// Installing rcg's git hooks, and what the pre-commit hook does.
namespace rcg::commands {

// What was done, a sentence each.
using Steps = std::vector<std::string>;

// `program` is the rcg that the hooks should prefer to the one on PATH.
Steps install_hooks(const Repository& repository, const std::filesystem::path& program, bool with_notes);
Steps uninstall_hooks(const Repository& repository);

// Whether git runs rcg before a commit in this clone.
bool has_git_hook(const Repository& repository);
// Empty if the project uses none.
std::string hook_manager_of(const Repository& repository);

// Whether the index of the current folder's repository surely leaves the rules alone. It never opens the store,
// and opens the repository only once after each change to the rules.
bool is_surely_harmless_commit();

// The findings and diagnostics that the staged changes add to every parent. Of those that are only for information, it
// keeps the overrides of a ban.
results::DiffResult judge_commit(engine::Workspace& workspace, const std::optional<ReviewJudge>& judge = std::nullopt);
policy::Status status_of_commit(const results::DiffResult& result);

}  // namespace rcg::commands
