#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/engine/engine.hpp"
#include "rcg/results/edit_feedback.hpp"

// The hook that a coding agent calls after it has used a tool.
namespace rcg::commands {

// What the agents' payloads have in common.
struct AgentCall {
  enum class Dialect { claude, gemini, cursor, copilot };  // Codex and VS Code speak Claude Code's
  enum class Occasion {
    prompt,   // the user has spoken, so the rules as they are now are not the agent's doing
    edit,     // of `paths`
    command,  // which may have changed any file
    other,
  };

  Dialect dialect = Dialect::claude;
  Occasion occasion = Occasion::other;
  std::string session;
  std::filesystem::path folder;  // absolute, as are the paths
  std::vector<std::filesystem::path> paths;
  std::vector<std::string> words;  // of a command

  // What some agents tell of an edit of one file.
  std::optional<std::string> original;
  std::string replaced;
  std::string replacement;
};

// Throws Error unless it is a JSON object.
AgentCall read_agent_call(std::string_view payload);
// Gives `text` to the model beside the tool's result.
std::string reply_to(const AgentCall& call, const std::string& text);

// For each project in which the call has something to be told.
std::vector<results::EditFeedback> follow_agent(const AgentCall& call, engine::Stats& work);

}  // namespace rcg::commands
