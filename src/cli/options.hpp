#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/command_line.hpp"
#include "cli/model_options.hpp"
#include "cli/semantic_options.hpp"
#include "rcg/commands/check.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/report/report.hpp"

namespace rcg::cli {

// What `--format` offers, each more than the one before.
enum class Formats { text_and_json, markdown_too, for_ci_too };

// The options of every command that opens a workspace and prints an answer.
struct CommonOptions {
  std::string format = "text";
  std::string colour = "auto";
  bool all = false;
  bool stats = false;
  bool no_cache = false;
  std::optional<std::string> agent;

  void declare_format(Arguments& arguments, Formats offered);
  void declare_agent(Arguments& arguments);
  void declare_all(Arguments& arguments);
  void declare_colour(Arguments& arguments);
  void declare_stats(Arguments& arguments);
  void declare_no_cache(Arguments& arguments);

  report::Options for_report() const;
  // Prints what `work` returns. The store's notes come first, even if it throws.
  void print_answer(engine::Workspace& workspace, const std::function<std::string()>& work) const;
};

// For an option that only one of a command's actions takes.
void require_action(bool is_given, const std::string& option, const std::string& action, const std::string& wanted);

template <class Answer>
Exit exit_for(const Answer& answer) {
  if constexpr (requires { answer.status; }) {
    if (answer.status == policy::Status::fail) return Exit::gate_failed;
  }
  return Exit::passed;
}

void print_store_notes(const engine::Workspace& workspace);
void print_work(const engine::Stats& stats);

// Those of a command that can use models, and declares them if it does.
struct EngineOptions : CommonOptions {
  ModelOptions models;
  SemanticOptions semantic;
  std::vector<std::string> fail_on;
  std::vector<std::string> warn_on;
  std::vector<std::string> turn_off;
  std::vector<std::string> outside;

  void declare_gate(Arguments& arguments);
  // Not for a command that would copy their text into the repository.
  void declare_with(Arguments& arguments);
  // The semantic pass, the extractor and their limits.
  void declare_models(Arguments& arguments);
  engine::Overrides overrides() const;
  // As `print_answer`, and tells what the models were asked. A dry run prints its plan in place of the answer.
  void print_with_usage(engine::Workspace& workspace, const std::function<std::string()>& work) const;
};

// The options of the commands that report on a corpus, and the steps that follow from them.
struct Reporting : EngineOptions {
  std::string precedence;
  std::optional<double> min_score;
  std::optional<std::string> links;

  void declare(Arguments& arguments, Formats offered = Formats::markdown_too);

  // Opens the workspace, asks it, and prints the answer.
  Exit answer(const engine::Location& location,
              const std::function<results::Result(engine::Workspace&)>& question) const;
};

// [PATH] [--rev REV | --staged]
struct Subject {
  std::optional<std::string> path;
  engine::State state;

  void declare(Arguments& arguments);
  void declare_path(Arguments& arguments);
  // --root DIR, for a command whose positional arguments are something else.
  void declare_root(Arguments& arguments);
  void declare_state(Arguments& arguments);
  engine::Location location() const { return {path.value_or("."), path.has_value()}; }
};

struct SubjectOptions {
  Subject subject;
  Reporting reporting;
};

}  // namespace rcg::cli
