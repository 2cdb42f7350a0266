#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/command_line.hpp"
#include "rcg/app/use_cases.hpp"

namespace rcg::cli {

// The options of every command that reports, and the steps that follow from them.
struct Reporting {
  std::string format = "text";
  std::string colour = "auto";
  std::string precedence;
  std::optional<double> min_score;
  bool all = false;
  bool stats = false;
  bool no_cache = false;

  void declare(Arguments& arguments);
  // For a command that acts, and so has no use for the other options.
  void declare_format(Arguments& arguments);
  void declare_no_cache(Arguments& arguments);

  // Opens the workspace, asks it, and prints the answer.
  Exit answer(const app::Location& location, const std::function<report::Result(app::Workspace&)>& question) const;
};

// [PATH] [--rev REV | --staged]
struct Subject {
  std::optional<std::string> path;
  app::State state;

  void declare(Arguments& arguments);
  // --root DIR, for a command whose positional arguments are something else.
  void declare_root(Arguments& arguments);
  app::Location location() const { return {path.value_or("."), path.has_value()}; }
};

struct SubjectOptions {
  Subject subject;
  Reporting reporting;
};

}  // namespace rcg::cli
