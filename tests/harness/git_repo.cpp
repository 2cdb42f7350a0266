#include "harness/git_repo.hpp"

#include <stdexcept>

#include "rcg/support/text.hpp"

namespace rcg::harness {

GitRepo::GitRepo(const std::vector<std::string>& init_options) {
  std::vector<std::string> arguments{"init", "--quiet", "--initial-branch=main", "--template="};
  arguments.insert(arguments.end(), init_options.begin(), init_options.end());
  git(arguments);
}

GitRepo::GitRepo(const GitRepo& origin, const std::vector<std::string>& clone_options) {
  origin.git({"config", "uploadpack.allowFilter", "true"});
  std::vector<std::string> arguments{"clone", "--quiet", "--template=", "file://" + origin.path().string(), "."};
  arguments.insert(arguments.end(), clone_options.begin(), clone_options.end());
  git(arguments);
}

std::string GitRepo::git(const std::vector<std::string>& arguments, const EnvChanges& env) const {
  ProcessResult result = try_git(arguments, env);
  if (result.status != 0) throw std::runtime_error("git " + join(arguments, " ") + ": " + result.out + result.err);
  if (result.out.ends_with('\n')) result.out.pop_back();
  return result.out;
}

ProcessResult GitRepo::try_git(std::vector<std::string> arguments, const EnvChanges& env) const {
  arguments.insert(arguments.begin(), "git");
  return run(arguments, path(), env);
}

std::string GitRepo::commit(const std::string& message) const {
  git({"add", "--all"});
  git({"commit", "--quiet", "--allow-empty", "--message", message});
  return git({"rev-parse", "HEAD"});
}

}  // namespace rcg::harness
