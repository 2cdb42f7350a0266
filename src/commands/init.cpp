#include <fmt/format.h>

#include <algorithm>

#include "commands/editing/project_files.hpp"
#include "commands/hook/templates.hpp"
#include "rcg/commands/hook.hpp"
#include "rcg/config/config.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

constexpr std::string_view kStarterConfig = R"(# Settings for rcg. The values in comments are the defaults.
version: 1

# Globs of rule files that rcg does not find by itself, and of those to leave out.
# include: []
# exclude: []

# `rcg check` fails under this score; 0 sets no minimum. The hook and `rcg diff` judge only what a change adds.
# min_score: 0

# Block from this confidence up, in place of the level that each check has earned.
# block_confidence: 0.9
)";

constexpr const char* kWorkflowPath = ".github/workflows/rcg.yml";

// No `paths` filter: any file can be imported, and a required check that is skipped stays pending.
constexpr std::string_view kStarterWorkflow = R"(name: Rule coherence

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  rcg:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: {}
)";

bool project_has(const Repository& repository, std::string_view path) {
  return std::filesystem::exists(std::filesystem::symlink_status(repository.location().work_tree / path));
}

}  // namespace

void require_action_name(const std::string& action) {
  const auto is_plain = [](char c) { return is_alnum(c) || has_text("-_./@", {&c, 1}); };
  const std::vector<std::string_view> parts = split(action, '@');
  const bool is_remote = parts.size() == 2 && has_text(parts[0], "/") && !parts[1].empty();
  if (!std::ranges::all_of(action, is_plain) || !(is_remote || action.starts_with("./"))) {
    throw Error(fmt::format("'{}' names no Action: write OWNER/REPOSITORY@REF, or ./FOLDER", action));
  }
}

Steps write_config(const Repository& repository) {
  for (const std::string_view path : config::config_paths) {
    if (project_has(repository, path)) return {fmt::format("kept {}", path)};
  }
  const std::string path(config::config_paths[0]);
  write_project_file(repository.location().work_tree, path, kStarterConfig);
  return {"wrote " + path};
}

Steps write_workflow(const Repository& repository, const std::optional<std::string>& action) {
  if (project_has(repository, kWorkflowPath)) return {fmt::format("kept {}", kWorkflowPath)};
  const std::string name = action.value_or(std::string(published_action()));
  if (name.empty()) {
    return {
        "wrote no workflow, as this build does not know where its Action is: `rcg init --action OWNER/REPOSITORY@REF` "
        "writes one"};
  }
  write_project_file(repository.location().work_tree, kWorkflowPath, fmt::format(kStarterWorkflow, name));
  return {fmt::format("wrote {}", kWorkflowPath)};
}

}  // namespace rcg::commands
