#include "rcg/repo/reachability.hpp"

#include "repo/git_program.hpp"

namespace rcg {

std::unordered_set<std::string> unreachable_among(const Repository& repository,
                                                  std::unordered_set<std::string> objects) {
  Process git(
      GitProgram(repository.location())
          .spec({"rev-list", "--all", "--indexed-objects", "--objects", "--no-object-names", "--missing=allow-any"}));
  while (const std::optional<std::string> id = git.read_line()) objects.erase(*id);
  if (const ProcessResult result = git.finish(); result.status != 0) throw_git_failure(result);
  return objects;
}

}  // namespace rcg
