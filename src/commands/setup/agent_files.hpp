#pragma once

#include <string>
#include <vector>

#include "commands/setup/setup_edits.hpp"

// rcg's hook and skill in the files of coding agents.
namespace rcg::commands {

void add_agent_hooks(const std::vector<std::string>& agents, SetupEdits& edits);
void remove_agent_hooks(SetupEdits& edits);

void add_skills(const std::vector<std::string>& agents, SetupEdits& edits);
void remove_skills(SetupEdits& edits);

}  // namespace rcg::commands
