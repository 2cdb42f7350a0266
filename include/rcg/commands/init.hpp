#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "rcg/commands/hook.hpp"

// Setting rcg up in a repository, and undoing that.
namespace rcg::commands {

struct AgentInUse {
  std::string name;
  std::string sign;       // what shows it: a path, or a setting
  std::string hook_file;  // empty if rcg has no hook for it
};

// Those that the configuration names; else those that have files of their own in the project; else those on this
// machine.
std::vector<AgentInUse> agents_in_use(const Repository& repository, const policy::Assessment& today);
// Throws Error for a name that rcg does not know.
std::vector<AgentInUse> agents_named(const std::vector<std::string>& names, const std::string& sign);

// Throws Error unless a workflow could name it under `uses`.
void require_action_name(const std::string& action);
// "OWNER/REPOSITORY@REF", or empty if this build does not know where it is published.
std::string default_action();

struct InitPlan {
  std::vector<std::string> agents;  // offered in the configuration
  bool sets_agents = false;         // and not only in a comment
  bool git_hook = false;
  bool notes = false;
  std::filesystem::path program;  // as for `install_hooks`
  std::vector<std::string> hooked_agents;
  std::vector<std::string> skilled_agents;
  bool workflow = false;
  std::string action;  // without one, no workflow is written
  bool baseline = false;
};

struct InitReport {
  Steps steps;
  Steps failures;  // what was left as it is, and why
  std::vector<Diagnostic> diagnostics;
};

// Neither overwrites nor removes anything of the user's.
InitReport set_up(engine::Workspace& workspace, const InitPlan& plan);
InitReport undo_set_up(const Repository& repository);

}  // namespace rcg::commands
