#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/rule_file.hpp"

namespace rcg::formats {

struct Agent {
  std::string_view name;        // a contract: "claude"
  std::string_view title;       // "Claude Code"
  std::string_view precedence;  // what its vendor says about which file wins
};

// What `--agent` takes, sorted.
std::vector<std::string> agent_names();

// The name of the agent that a user means by "Claude Code" or "claude-code". Throws Error if there is none.
std::string agent_named(std::string_view given);
const Agent& describe_agent(std::string_view name);

// Whether the agent's size cap takes away that line, however it loads the file. False without an agent.
bool is_cut_off(const RuleFile& file, std::string_view agent, int line);

// By agent, the bytes of the files that it loads for every task, before any cap.
std::map<std::string, std::size_t> always_loaded_bytes(const std::vector<RuleFile>& files);

}  // namespace rcg::formats
