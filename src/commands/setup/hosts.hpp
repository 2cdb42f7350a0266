#pragma once

#include <array>
#include <string_view>

namespace rcg::commands {

// A coding agent that can call `rcg hook agent`.
struct HookHost {
  enum class Shape { grouped, cursor, copilot };

  std::string_view name;
  std::string_view folders;  // that show its use in a project, as its rule files do
  std::string_view home;     // its folder in the user's
  std::string_view file;
  Shape shape = Shape::grouped;
  std::string_view after_tool;
  std::string_view tools;
  std::string_view on_prompt;
  int timeout = 30;
  std::string_view skills = ".agents/skills";
  std::string_view caveat;
};

inline constexpr std::array kHookHosts{
    HookHost{.name = "claude",
             .folders = ".claude",
             .home = ".claude",
             .file = ".claude/settings.json",
             .after_tool = "PostToolUse",
             .tools = "Edit|MultiEdit|Write|Bash",
             .on_prompt = "UserPromptSubmit",
             .skills = ".claude/skills"},
    HookHost{.name = "codex",
             .folders = ".codex",
             .home = ".codex",
             .file = ".codex/hooks.json",
             .after_tool = "PostToolUse",
             .tools = "apply_patch|Bash",
             .on_prompt = "UserPromptSubmit",
             .caveat = "; Codex runs it once you have trusted it in /hooks"},
    HookHost{.name = "copilot",
             .folders = ".github/agents .github/prompts .github/skills .github/hooks",
             .home = ".copilot",
             .file = ".github/hooks/rcg.json",
             .shape = HookHost::Shape::copilot,
             .after_tool = "postToolUse",
             .tools = "edit|create|apply_patch|str_replace_editor|bash",
             .on_prompt = "userPromptSubmitted"},
    HookHost{.name = "cursor",
             .folders = ".cursor",
             .home = ".cursor",
             .file = ".cursor/hooks.json",
             .shape = HookHost::Shape::cursor,
             .after_tool = "postToolUse",
             .tools = "Write|Delete|Shell",
             .on_prompt = "beforeSubmitPrompt"},
    HookHost{.name = "gemini",
             .folders = ".gemini",
             .home = ".gemini",
             .file = ".gemini/settings.json",
             .after_tool = "AfterTool",
             .tools = "write_file|replace|run_shell_command",
             .on_prompt = "BeforeAgent",
             .timeout = 30'000},  // in milliseconds
};

}  // namespace rcg::commands
