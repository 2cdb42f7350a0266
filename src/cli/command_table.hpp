#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"

namespace rcg::cli {

inline constexpr const char* kPurpose = "Finds contradictions in the files that instruct AI coding agents.";
inline constexpr const char* kFolderHelp = "Run as if started in DIR";

struct Command {
  const char* name;
  const char* summary;
  // Declares the arguments, and returns what to run once they are parsed.
  Action (*define)(Arguments&);
};

struct Task {
  const char* title;  // empty for the commands that only rcg and its scripts run, which no help shows
  std::vector<Command> commands;
};

std::vector<Task> all_tasks();

Exit run(int argc, const char* const* argv);

// An option or a positional argument, as its command declared it.
struct Parameter {
  std::vector<std::string> names;  // "-o", "--output"; none for a positional argument
  std::string value;               // "FILE", "text|json"; empty for a flag
  std::vector<std::string> choices;
  std::string help;
  std::string heading;  // that the help lists it under; empty for most
  bool repeats = false;
  bool is_shared = false;  // by so many commands that a manual describes it once

  auto operator<=>(const Parameter&) const = default;
};

struct Usage {
  std::string task;
  std::string name;
  std::string summary;
  std::vector<Parameter> positionals;
  std::vector<Parameter> options;
  std::vector<std::string> examples;
};

// Of every command that the help shows, in its order.
std::vector<Usage> all_usages();

}  // namespace rcg::cli
