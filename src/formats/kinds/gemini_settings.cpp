#include <fmt/format.h>

#include "formats/controls/permission_list.hpp"
#include "formats/format.hpp"

namespace rcg::formats {
namespace {

// Only the shell tool takes an argument: the words that a command starts with.
Control gemini_control(const ToolCall& call, Effect effect) {
  if (call.tool == "run_shell_command" || call.tool == "ShellTool")
    return {effect, Target::command, call.argument.empty() ? Patterns{"*"} : with_arguments(call.argument)};
  return {effect, Target::tool, {call.tool}};
}

std::vector<Control> read_gemini_tools(PermissionList& list, std::string_view path, Effect effect) {
  std::vector<Control> controls;
  for (const auto& item : list.items(path)) {
    if (const auto call = list.call_of(item))
      list.add(path, item, {controls.emplace_back(gemini_control(*call, effect))});
  }
  return controls;
}

void read_core_tools(PermissionList& list, std::string_view path) {
  Control other_commands{Effect::deny, Target::command, {"*"}};
  Control other_tools{Effect::deny, Target::tool, {"*"}};
  for (const auto& control : read_gemini_tools(list, path, Effect::permit)) {
    auto& except = (control.target == Target::command ? other_commands : other_tools).except;
    except.insert(except.end(), control.patterns.begin(), control.patterns.end());
  }
  list.add_limit(path, {other_commands, other_tools});
}

void read_allowed_servers(PermissionList& list, std::string_view path) {
  Control others{Effect::deny, Target::mcp, {"*/*"}};
  for (const auto& name : list.items(path))
    list.add(path, name, {{Effect::permit, Target::mcp, {others.except.emplace_back(name.text + "/*")}}});
  // An empty list restricts nothing.
  if (!others.except.empty()) list.add_limit(path, {others});
}

void read_gemini_server(PermissionList& list, const config::Value& server) {
  for (const auto& setting : server.items) {
    const auto path = fmt::format("mcpServers.{}.{}", server.key, setting.key);
    if (setting.key == "trust" && setting.text == "true") {
      list.add(path, {.text = path, .line = setting.line}, {{Effect::allow, Target::mcp, {server.key + "/*"}}});
    } else if (setting.key == "includeTools" || setting.key == "excludeTools") {
      const bool includes = setting.key == "includeTools";
      Control others{Effect::deny, Target::mcp, {server.key + "/*"}};
      for (const auto& tool : list.items(&setting)) {
        const auto& name = others.except.emplace_back(server.key + "/" + tool.text);
        list.add(path, tool, {{includes ? Effect::permit : Effect::deny, Target::mcp, {name}}});
      }
      if (includes) list.add_limit(path, {others});
    }
  }
}

// The second name of each pair is the one that older versions use.
Document read_gemini_lists(std::string_view text) {
  PermissionList list(text, "Gemini CLI");
  for (const auto* path : {"tools.core", "coreTools"}) read_core_tools(list, path);
  for (const auto* path : {"tools.allowed", "allowedTools"}) read_gemini_tools(list, path, Effect::allow);
  for (const auto* path : {"tools.exclude", "excludeTools"}) read_gemini_tools(list, path, Effect::deny);
  read_gemini_tools(list, "tools.confirmationRequired", Effect::ask);
  for (const auto* path : {"mcp.allowed", "allowMCPServers"}) read_allowed_servers(list, path);
  for (const auto* path : {"mcp.excluded", "excludeMCPServers"}) {
    for (const auto& name : list.items(path)) list.add(path, name, {{Effect::deny, Target::mcp, {name.text + "/*"}}});
  }
  if (const auto* servers = list.find("mcpServers")) {
    for (const auto& server : servers->items) read_gemini_server(list, server);
  }
  return std::move(list).finish();
}

}  // namespace

Format gemini_settings_format() {
  return {.name = "gemini-settings", .files = {".gemini/settings.json"}, .read = read_gemini_lists};
}

}  // namespace rcg::formats
