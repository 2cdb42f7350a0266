#include <fmt/format.h>

#include "formats/controls/gemini_tools.hpp"
#include "formats/controls/permission_list.hpp"
#include "formats/format.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

// The priorities that Gemini CLI gives the rules which it makes of its settings.
constexpr int confirmation_rank = 350;
constexpr int allowed_rank = 300;
constexpr int not_allowed_rank = 290;
constexpr int core_rank = 250;
constexpr int not_core_rank = 240;
constexpr int trust_rank = 200;
constexpr int allowed_server_rank = 100;
constexpr int default_tier_rank = -1;

constexpr std::pair<const char*, const char*> retired_gemini_keys[] = {
    {"coreTools", "tools.core"},        {"allowedTools", "tools.allowed"},     {"excludeTools", "tools.exclude"},
    {"allowMCPServers", "mcp.allowed"}, {"excludeMCPServers", "mcp.excluded"}, {"contextFileName", "context.fileName"}};

bool is_gemini_shell(std::string_view name) { return name == gemini_shell || name == "ShellTool"; }

// The tool that a class's name stands for; any other name as it is.
std::string_view tool_of_class(std::string_view name) {
  const auto* tool = std::ranges::find(gemini_tools, name, &GeminiTool::class_name);
  return is_gemini_shell(name) ? gemini_shell : tool == std::end(gemini_tools) ? name : tool->name;
}

Control ranked(Effect effect, Target target, Patterns patterns, int rank, Patterns except = {}) {
  return {
      .effect = effect, .target = target, .patterns = std::move(patterns), .except = std::move(except), .rank = rank};
}

Patterns patterns_for(Target target, const std::vector<Control>& controls) {
  Patterns patterns;
  for (const Control& control : controls) {
    if (control.target == target) patterns.insert(patterns.end(), control.patterns.begin(), control.patterns.end());
  }
  return patterns;
}

class GeminiSettings {
 public:
  explicit GeminiSettings(std::string_view text) : list_(text, gemini_enforcer) {
    if (const auto* servers = list_.find("mcpServers")) {
      for (const auto& server : servers->items) servers_.push_back(server.key);
    }
  }

  Document read() && {
    for (const auto& [old_key, key] : retired_gemini_keys) {
      if (const auto* value = list_.find(old_key))
        list_.report_ineffective({.text = old_key, .line = value->line}, fmt::format("Gemini CLI now reads `{}`", key));
    }
    read_whole_names("tools.exclude", Effect::deny, gemini_absent_rank);
    read_whole_names("tools.confirmationRequired", Effect::ask, confirmation_rank);
    read_allowed();
    read_core();
    read_server_lists();
    if (const auto* servers = list_.find("mcpServers")) {
      for (const auto& server : servers->items) read_server(server);
    }
    if (const auto* mode = list_.find("general.defaultApprovalMode"); mode != nullptr && mode->text == "auto_edit") {
      list_.add("general.defaultApprovalMode", *mode,
                {ranked(Effect::allow, Target::tool, {"replace", "write_file"}, default_tier_rank)});
    }
    return std::move(list_).finish();
  }

 private:
  // An entry of these lists is compared whole with a tool's name.
  void read_whole_names(std::string_view path, Effect effect, int rank) {
    for (const auto& item : list_.items(path)) {
      const auto call = list_.call_of(item);
      if (!call) continue;
      if (has_text(item.text, "(")) {
        list_.report_ineffective(item, fmt::format("`{}` takes only whole tools; for one command, write a policy and "
                                                   "name it under `policyPaths`",
                                                   path));
        continue;
      }
      const bool takes_classes = effect == Effect::deny || is_gemini_shell(call->tool);
      const auto name = takes_classes ? tool_of_class(call->tool) : call->tool;
      auto controls = gemini_controls(name, effect, rank, servers_);
      // A server's tool is also excluded by its own short name.
      if (effect == Effect::deny && controls.size() == 1 && controls.front().target == Target::tool &&
          !contains(patterns_of_built_ins(), name))
        controls.push_back(ranked(effect, Target::mcp, {"*/" + call->tool}, rank));
      list_.add(path, item, std::move(controls));
    }
  }

  // Only the shell takes an argument: the words that a command starts with.
  std::vector<Control> read_approved(std::string_view path, int rank) {
    std::vector<Control> all;
    for (const auto& item : list_.items(path)) {
      const auto call = list_.call_of(item);
      if (!call) continue;
      const auto name = tool_of_class(call->tool);
      if (name != call->tool && name != gemini_shell) {
        list_.report_ineffective(item, fmt::format("Gemini CLI approves a tool only by its name; write `{}`", name));
        continue;
      }
      auto controls = gemini_controls(name, Effect::allow, rank, servers_);
      if (name == gemini_shell && !call->argument.empty()) {
        controls.front().patterns = with_arguments(call->argument);
        if (has_text(call->argument, "*")) {
          list_.report_ineffective(item, "Gemini CLI takes the words as a plain prefix, so leave out the star");
          controls.front().certain = false;
        }
      }
      all.insert(all.end(), controls.begin(), controls.end());
      if (controls.front().certain) list_.add(path, item, std::move(controls));
    }
    return all;
  }

  // Once it names one command, every other is denied.
  void read_allowed() {
    const Patterns commands = patterns_for(Target::command, read_approved("tools.allowed", allowed_rank));
    if (commands.empty() || contains(commands, "*")) return;
    list_.add_limit("tools.allowed", {ranked(Effect::deny, Target::command, {"*"}, not_allowed_rank, commands)});
  }

  // What it lists runs unasked. A built-in tool that it leaves out is not there at all, and the rest is denied.
  void read_core() {
    const auto listed = read_approved("tools.core", core_rank);
    const Patterns commands = patterns_for(Target::command, listed);
    std::vector<Control> others{
        ranked(Effect::deny, Target::command, {"*"}, commands.empty() ? gemini_absent_rank : not_core_rank, commands)};
    Patterns absent = patterns_of_built_ins();
    const Patterns tools = patterns_for(Target::tool, listed);
    std::erase_if(absent, [&](const std::string& name) { return contains(tools, name); });
    if (!absent.empty()) others.push_back(ranked(Effect::deny, Target::tool, absent, not_core_rank));
    add_other_servers(others, not_core_rank, patterns_for(Target::mcp, listed));
    list_.add_limit("tools.core", std::move(others));
  }

  // Prose may call anything an MCP server, so those that the settings define are named one by one.
  void add_other_servers(std::vector<Control>& controls, int rank, const Patterns& except) const {
    Patterns defined;
    for (const std::string& server : servers_) defined.push_back(server + "/*");
    if (!defined.empty()) controls.push_back(ranked(Effect::deny, Target::mcp, defined, rank, except));
    controls.push_back(ranked(Effect::deny, Target::mcp, {"*/*"}, rank, except));
  }

  void read_server_lists() {
    for (const auto& name : list_.items("mcp.excluded"))
      list_.add("mcp.excluded", name, {ranked(Effect::deny, Target::mcp, {name.text + "/*"}, gemini_absent_rank)});
    Patterns allowed;
    for (const auto& name : list_.items("mcp.allowed")) {
      list_.add("mcp.allowed", name,
                {ranked(Effect::allow, Target::mcp, {allowed.emplace_back(name.text + "/*")}, allowed_server_rank)});
    }
    // An empty list restricts nothing.
    if (allowed.empty()) return;
    std::vector<Control> others;
    add_other_servers(others, gemini_absent_rank, allowed);
    list_.add_limit("mcp.allowed", std::move(others));
  }

  void read_server(const config::Value& server) {
    for (const auto& setting : server.items) {
      const auto path = fmt::format("mcpServers.{}.{}", server.key, setting.key);
      const Patterns whole{server.key + "/*"};
      if (setting.key == "trust" && setting.text == "true")
        list_.add(path, {.text = path, .line = setting.line}, {ranked(Effect::allow, Target::mcp, whole, trust_rank)});
      const bool includes = setting.key == "includeTools";
      if (!includes && setting.key != "excludeTools") continue;
      Patterns tools;
      for (const auto& tool : list_.items(&setting)) {
        tools.push_back(server.key + "/" + (includes ? tool.text.substr(0, tool.text.find('(')) : tool.text));
        list_.add(path, tool,
                  {includes ? ranked(Effect::permit, Target::mcp, {tools.back()}, default_tier_rank)
                            : ranked(Effect::deny, Target::mcp, {tools.back()}, gemini_absent_rank)});
      }
      if (includes) list_.add_limit(path, {ranked(Effect::deny, Target::mcp, whole, gemini_absent_rank, tools)});
    }
  }

  static Patterns patterns_of_built_ins() {
    Patterns names;
    for (const GeminiTool& tool : gemini_tools) names.emplace_back(tool.name);
    return names;
  }

  PermissionList list_;
  std::vector<std::string> servers_;
};

}  // namespace

Format gemini_settings_format() {
  return {.name = "gemini-settings", .files = {".gemini/settings.json"}, .read = [](std::string_view text) {
            return GeminiSettings(text).read();
          }};
}

}  // namespace rcg::formats
