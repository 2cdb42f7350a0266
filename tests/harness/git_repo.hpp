#pragma once

#include <string>
#include <vector>

#include "harness/run.hpp"
#include "harness/temp_folder.hpp"

namespace rcg::harness {

// A temporary repository made by the real git.
class GitRepo : public TempFolder {
 public:
  // Runs `git init` with these options; the branch is "main".
  explicit GitRepo(const std::vector<std::string>& init_options = {});
  // Runs `git clone` with these options, through a URL so that --depth and --filter work.
  GitRepo(const GitRepo& origin, const std::vector<std::string>& clone_options);

  // Returns the output without its last newline, and throws if git fails.
  std::string git(const std::vector<std::string>& arguments, const EnvChanges& env = {}) const;
  ProcessResult try_git(std::vector<std::string> arguments, const EnvChanges& env = {}) const;

  // Commits everything in the work tree and returns the commit's id.
  std::string commit(const std::string& message = "Change files") const;
};

}  // namespace rcg::harness
