#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/process/process.hpp"
#include "rcg/repo/repository.hpp"

namespace rcg {

// Runs git on one repository, with messages in English and no file system monitor.
class GitProgram {
 public:
  explicit GitProgram(const RepoLocation& location, const EnvChanges& env = {});

  ProcessSpec spec(const std::vector<std::string>& arguments) const;
  ProcessResult run(const std::vector<std::string>& arguments, std::string_view input = {}) const;
  // Throws git's message on failure.
  std::string output(const std::vector<std::string>& arguments, std::string_view input = {}) const;
  // The same without the last newline, for the commands whose exit code 1 means "none".
  std::optional<std::string> lookup(const std::vector<std::string>& arguments) const;

  // Options that give each key that matches the value of a variable that this class sets.
  std::vector<std::string> options_to_replace(const std::string& key_pattern, std::string_view variable) const;
  std::vector<std::string> options_without_filter_drivers() const {
    return options_to_replace(R"(^filter\..*\.(clean|process|required)$)", "RCG_EMPTY");
  }

 private:
  ProcessSpec base_;
};

// Keeps a partial clone from fetching. Git before 2.39.4 knows only the second.
inline EnvChanges no_fetching() { return {{"GIT_NO_LAZY_FETCH", "1"}, {"GIT_ALLOW_PROTOCOL", "none"}}; }

[[noreturn]] void throw_git_failure(const ProcessResult& result);

// The pieces of output in which each one ends with `terminator`.
std::vector<std::string_view> git_records(std::string_view output, char terminator);

}  // namespace rcg
