#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "cli/command_line.hpp"
#include "cli/model_options.hpp"
#include "rcg/commands/review.hpp"

namespace rcg::cli {

// Who reviews, and how much at a time.
struct JudgeOptions {
  std::optional<std::string> name;
  bool is_trusted = false;
  std::size_t task_tokens = 0;

  void declare(Arguments& arguments, const std::string& flag, const std::string& help);

  // Nothing if none was named. Gives `models` the command, and limits that suit whole files.
  std::optional<commands::ReviewJudge> choose(ModelOptions& models) const;
};

}  // namespace rcg::cli
