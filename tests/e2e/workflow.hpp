#pragma once

#include <filesystem>
#include <string>

#include "e2e/rcg.hpp"

namespace rcg::e2e {

// The output of a command that must succeed.
inline std::string rcg_ok(const TempFolder& folder, const std::vector<std::string>& arguments) {
  const ProcessResult result = run_rcg(folder, arguments);
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  return result.out;
}

// The message of a command that rcg cannot carry out.
inline std::string rcg_error(const TempFolder& folder, const std::vector<std::string>& arguments) {
  const ProcessResult result = run_rcg(folder, arguments);
  EXPECT_EQ(result.status, 2) << result.out << result.err;
  return result.err;
}

// Commits one file, whatever the pre-commit hook would say, and returns the commit's id.
inline std::string commit_file(const GitRepo& git, const std::string& file, const std::string& text) {
  git.write(file, text);
  git.git({"add", "--all"});
  git.git({"commit", "--quiet", "--no-verify", "--message", "Write " + file});
  return git.git({"rev-parse", "HEAD"});
}

inline void write_script(const TempFolder& folder, const std::string& file, const std::string& text) {
  folder.write(file, text);
  std::filesystem::permissions(folder.path() / file, std::filesystem::perms::owner_all);
}

// "main", which is checked out, and "side" each add one half of a contradiction.
inline void diverge(const GitRepo& git) {
  commit_file(git, "GEMINI.md", kHarmless);
  git.git({"switch", "--quiet", "--create", "side"});
  commit_file(git, "CLAUDE.md", kNever);
  git.git({"switch", "--quiet", "main"});
  commit_file(git, "AGENTS.md", kAlways);
}

// The result of a git command that runs the hook.
MATCHER(IsStopped, "is stopped by rcg") {
  *result_listener << arg.out << arg.err;
  return arg.status != 0 && arg.err.find("rcg stopped this commit") != std::string::npos;
}

MATCHER(PassesSilently, "succeeds without a word from rcg") {
  *result_listener << arg.out << arg.err;
  return arg.status == 0 && arg.err.empty();
}

inline ProcessResult try_commit(const GitRepo& git, std::vector<std::string> arguments = {"--all"}) {
  arguments.insert(arguments.begin(), {"commit", "--quiet", "--message", "Try"});
  return git.try_git(arguments);
}

inline ProcessResult try_to_add(const GitRepo& git, const std::string& file, const std::string& text) {
  git.write(file, text);
  git.git({"add", "--all"});
  return try_commit(git);
}

}  // namespace rcg::e2e
