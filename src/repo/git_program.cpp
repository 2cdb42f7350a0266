#include "repo/git_program.hpp"

#include <fmt/format.h>

#include "rcg/support/text.hpp"
#include "repo/git_backend.hpp"

namespace rcg {
namespace {

std::optional<FoundRepo> ask_git_for_location(const std::filesystem::path& folder, EnvChanges env) {
  env["LC_ALL"] = "C";
  // Without a work tree the last option fails, after the others have printed their lines.
  const ProcessResult result = run_process({{"git", "rev-parse", "--path-format=absolute", "--show-object-format",
                                             "--git-dir", "--git-common-dir", "--show-toplevel"},
                                            folder,
                                            env});
  const std::vector<std::string_view> lines = git_records(result.out, '\n');
  if (lines.empty() && has_text(result.err, "not a git repository (or any")) return std::nullopt;
  if (lines.empty()) throw_git_failure(result);
  if (lines.size() != (result.status == 0 ? 4 : 3)) {
    throw Error("cannot locate the repository: git is older than 2.31, or the path has a line break in it");
  }
  FoundRepo found{.format = lines[0] == "sha256" ? ObjectFormat::sha256 : ObjectFormat::sha1};
  found.location.git_dir = lines[1];
  found.location.common_dir = lines[2];
  if (result.status == 0) found.location.work_tree = lines[3];
  return found;
}

}  // namespace

std::optional<FoundRepo> discover_with_plumbing(const std::filesystem::path& folder) {
  return ask_git_for_location(folder, {{"GIT_DIR", std::nullopt}, {"GIT_WORK_TREE", std::nullopt}});
}

FoundRepo locate_from_environment() {
  std::optional<FoundRepo> found = ask_git_for_location({}, {});
  if (!found) throw Error("GIT_WORK_TREE is set, but the current folder is in no git repository: set GIT_DIR too");
  return *found;
}

GitProgram::GitProgram(const RepoLocation& location, const EnvChanges& env)
    : base_{{"git", "-c", "core.fsmonitor=", "--literal-pathspecs"},
            location.work_tree.empty() ? location.git_dir : location.work_tree,
            {{"LC_ALL", "C"},
             {"GIT_DIR", location.git_dir},
             {"GIT_INDEX_FILE", location.index_file},
             {"GIT_WORK_TREE", std::nullopt},
             {"GIT_OPTIONAL_LOCKS", "0"},
             {"GIT_GLOB_PATHSPECS", std::nullopt},
             {"GIT_ICASE_PATHSPECS", std::nullopt},
             {"RCG_EMPTY", ""},
             {"RCG_TEXT_MERGE", "git merge-file %A %O %B"}}} {
  base_.env.insert(env.begin(), env.end());
  if (!location.work_tree.empty()) base_.env["GIT_WORK_TREE"] = location.work_tree;
}

ProcessSpec GitProgram::spec(const std::vector<std::string>& arguments) const {
  ProcessSpec spec = base_;
  spec.arguments.insert(spec.arguments.end(), arguments.begin(), arguments.end());
  return spec;
}

ProcessResult GitProgram::run(const std::vector<std::string>& arguments, std::string_view input) const {
  return run_process(spec(arguments), input);
}

std::string GitProgram::output(const std::vector<std::string>& arguments, std::string_view input) const {
  ProcessResult result = run(arguments, input);
  if (result.status != 0) throw_git_failure(result);
  return std::move(result.out);
}

std::optional<std::string> GitProgram::lookup(const std::vector<std::string>& arguments) const {
  const ProcessResult result = run(arguments);
  if (result.status == 1) return std::nullopt;
  if (result.status != 0) throw_git_failure(result);
  return std::string(trim(result.out));
}

// Unlike -c, --config-env copes with a driver that has '=' in its name.
std::vector<std::string> GitProgram::options_to_replace(const std::string& key_pattern,
                                                        std::string_view variable) const {
  const std::string keys = lookup({"config", "-z", "--name-only", "--get-regexp", key_pattern}).value_or("");
  std::vector<std::string> options;
  for (const std::string_view key : git_records(keys, '\0')) {
    options.push_back(fmt::format("--config-env={}={}", key, variable));
  }
  return options;
}

void throw_git_failure(const ProcessResult& result) {
  if (result.err.empty()) throw Error(fmt::format("git failed with exit status {}", result.status));
  throw Error(fmt::format("git says: {}", trim(result.err)));
}

std::vector<std::string_view> git_records(std::string_view output, char terminator) {
  if (output.empty()) return {};
  if (output.ends_with(terminator)) output.remove_suffix(1);
  return split(output, terminator);
}

}  // namespace rcg
