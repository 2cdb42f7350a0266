#pragma once

#include "e2e/workflow.hpp"

namespace rcg::e2e {

inline ProcessResult call_hook(const TempFolder& folder, std::string_view payload, const EnvChanges& env = {}) {
  return harness::run({RCG_BINARY, "hook", "agent"}, folder.path(), env, payload);
}

// Claude Code at work in a folder. Each step gives what its model is told.
class Session {
 public:
  explicit Session(const TempFolder& folder, std::string id = "one") : folder_(folder), id_(std::move(id)) {}

  json payload(const std::string& tool, const json& input) const {
    return {{"session_id", id_},
            {"cwd", folder_.path()},
            {"hook_event_name", "PostToolUse"},
            {"tool_name", tool},
            {"tool_input", input}};
  }

  std::string send(const json& call) const {
    const ProcessResult result = call_hook(folder_, call.dump());
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.err, "");
    return result.out.empty() ? "" : json::parse(result.out).at("/hookSpecificOutput/additionalContext"_json_pointer);
  }

  std::string prompt() const { return send({{"session_id", id_}, {"hook_event_name", "UserPromptSubmit"}}); }
  std::string edited(const std::string& file) const {
    return send(payload("Edit", {{"file_path", folder_.path() / file}}));
  }
  std::string write(const std::string& file, const std::string& text) const {
    folder_.write(file, text);
    return edited(file);
  }
  std::string shell(const std::string& command) const {
    EXPECT_EQ(harness::run({"sh", "-c", command}, folder_.path()).status, 0) << command;
    return send(payload("Bash", {{"command", command}}));
  }

 private:
  const TempFolder& folder_;
  std::string id_;
};

MATCHER(TellsOfTheLockfile, "quotes both rules on the lockfile") {
  return arg.find("Contradiction") != std::string::npos &&
         arg.find("\"Always commit the lockfile.\"") != std::string::npos &&
         arg.find("\"Never commit the lockfile.\"") != std::string::npos;
}

}  // namespace rcg::e2e
