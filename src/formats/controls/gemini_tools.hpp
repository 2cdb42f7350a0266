#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/control.hpp"

// How Gemini CLI's policy engine names tools, in its settings and in its policy files.
namespace rcg::formats {

inline constexpr const char* gemini_enforcer = "Gemini CLI";
inline constexpr std::string_view gemini_shell = "run_shell_command";

// Ranks are priorities of the user's tier, from 0 to 999. That of the administrator's tier starts here.
inline constexpr int gemini_admin_rank = 1000;
// What is taken away before the engine is asked, so that no rule can allow it.
inline constexpr int gemini_absent_rank = 2000;

struct GeminiTool {
  std::string_view name;
  std::string_view class_name;  // which some settings take too
};

// The built-in tools that prose is likely to name, less the shell.
inline constexpr GeminiTool gemini_tools[] = {
    {"glob", "GlobTool"},          {"google_web_search", "WebSearchTool"}, {"grep_search", "GrepTool"},
    {"list_directory", "LSTool"},  {"read_file", "ReadFileTool"},          {"replace", "EditTool"},
    {"web_fetch", "WebFetchTool"}, {"write_file", "WriteFileTool"},        {"write_todos", "WriteTodosTool"}};

// What a rule for the tool `name` holds for. `servers` tell where the server's name ends in `mcp_SERVER_TOOL`.
std::vector<Control> gemini_controls(std::string_view name, Control::Effect effect, int rank,
                                     const std::vector<std::string>& servers = {});

}  // namespace rcg::formats
