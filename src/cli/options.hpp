#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/command_line.hpp"
#include "cli/model_options.hpp"
#include "cli/semantic_options.hpp"
#include "rcg/app/use_cases.hpp"
#include "rcg/report/report.hpp"

namespace rcg::cli {

// The options of every command that opens a workspace and prints an answer.
struct CommonOptions {
  std::string format = "text";
  std::string colour = "auto";
  bool all = false;
  bool stats = false;
  bool no_cache = false;
  std::optional<std::string> agent;

  void declare_agent(Arguments& arguments);
  void declare_all(Arguments& arguments);
  void declare_colour(Arguments& arguments);
  void declare_stats(Arguments& arguments);
  void declare_no_cache(Arguments& arguments);

  report::Options for_report() const;
  // Prints what `work` returns. The store's notes come first, even if it throws.
  void print_answer(app::Workspace& workspace, const std::function<std::string()>& work) const;
};

void print_store_notes(const app::Workspace& workspace);
void print_work(const app::Stats& stats);

// The options of the commands that report on a corpus, and the steps that follow from them.
struct Reporting : CommonOptions {
  std::string precedence;
  std::optional<double> min_score;
  ModelOptions models;  // a command that can use models declares them
  SemanticOptions semantic;

  void declare(Arguments& arguments);
  // For a command that acts, and so has no use for the other options.
  void declare_format(Arguments& arguments);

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
  void declare_state(Arguments& arguments);
  app::Location location() const { return {path.value_or("."), path.has_value()}; }
};

struct SubjectOptions {
  Subject subject;
  Reporting reporting;
};

}  // namespace rcg::cli
