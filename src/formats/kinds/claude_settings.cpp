#include <fmt/format.h>

#include "formats/controls/permission_list.hpp"
#include "formats/format.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/wildcard.hpp"

namespace rcg::formats {
namespace {

// Exact unless it has a star. A final ` *` or `:*` also takes the bare command.
Patterns bash_patterns(const std::string& written) {
  if (written.empty()) return {"*"};
  if (!written.ends_with(" *") && !written.ends_with(":*")) return {written};
  return with_arguments(std::string(trim(std::string_view(written).substr(0, written.size() - 2))));
}

// As in .gitignore, except that a deny or an ask takes `src/**` at any depth.
Patterns gitignore_globs(std::string path, Effect effect) {
  if (path.empty()) return {"**"};
  if (path.size() > 1 && path.ends_with('/')) path.pop_back();
  const auto slash = path.find('/');
  if (const auto outside = outside_path(path, "//")) {
    path = *outside;
  } else if (path.starts_with('/') || path.starts_with("./")) {
    path.erase(0, slash + 1);
  } else if (!path.starts_with("**") &&
             (slash == std::string::npos || (effect != Effect::allow && path.substr(slash) == "/**"))) {
    path.insert(0, "**/");
  }
  if (path.empty()) return {"**"};
  if (path.ends_with("**") || path.ends_with("/*")) return {path};
  return {path, path + "/**"};
}

std::vector<Control> controls_of_name_glob(const std::string& glob, Effect effect) {
  std::vector<Control> controls{{effect, Target::tool, {glob}}};
  if (fits_wildcards(glob, "Bash")) controls.push_back({effect, Target::command, {"*"}});
  if (fits_wildcards(glob, "Read")) controls.push_back({effect, Target::read, {"**"}});
  if (fits_wildcards(glob, "WebFetch")) controls.push_back({effect, Target::host, {"*"}});
  if (fits_wildcards(glob, "mcp__*")) controls.push_back({effect, Target::mcp, {"*/*"}});
  return controls;
}

std::vector<Control> claude_controls(PermissionList& list, const config::Value& item, const ToolCall& call,
                                     Effect effect) {
  const auto& [tool, argument] = call;
  const auto server = tool.starts_with("mcp__") ? mcp_pattern(tool) : "";
  if (effect == Effect::allow && has_text(server.empty() ? tool : server.substr(0, server.find('/')), "*")) {
    list.report_ineffective(item, "in `allow`, a tool's name may have a star only after `mcp__SERVER__`");
    return {};
  }
  if (!server.empty() && argument.empty()) return {{effect, Target::mcp, {server}}};
  if (has_text(tool, "*")) return controls_of_name_glob(tool, effect);
  if (tool == "Bash") return {{effect, Target::command, bash_patterns(argument)}};
  if (tool == "Edit") return {{effect, Target::write, gitignore_globs(argument, effect)}};
  if (tool == "Read") {
    std::vector<Control> controls{{effect, Target::read, gitignore_globs(argument, effect)}};
    if (effect == Effect::deny) controls.push_back({effect, Target::write, controls.front().patterns});
    return controls;
  }
  if (tool == "WebFetch" && (argument.empty() || argument.starts_with("domain:")))
    return {{effect, Target::host, {argument.empty() ? "*" : ascii_lower(argument.substr(7))}}};
  if (argument.empty() || argument == "*") return {{effect, Target::tool, {tool, tool + "(*)"}}};
  if (tool == "Write" || tool == "MultiEdit" || tool == "NotebookEdit" || tool == "Glob") {
    list.report_ineffective(item, fmt::format("Claude Code checks paths only in `Read` and `Edit`; write `{}({})`",
                                              tool == "Glob" ? "Read" : "Edit", argument));
    return {};
  }
  return {{effect, Target::tool, {fmt::format("{}({})", tool, argument)}}};
}

struct ClaudeEntry {
  config::Value item;
  ToolCall call;
  std::vector<Control> controls;
};

// `Read(!x)` takes x out of the entries before it that are for the same tool and start from the working folder.
// False if it takes nothing out.
bool carve_out(const ToolCall& negation, Effect effect, std::vector<ClaudeEntry>& earlier) {
  const std::string carved = gitignore_globs(negation.argument.substr(1), effect).front();
  if (effect == Effect::allow || carved.size() > glob::longest_glob) return false;
  bool has_effect = false;
  for (auto& [item, call, controls] : earlier) {
    if (call.tool != negation.tool || call.argument.starts_with('/') || call.argument.starts_with('~')) continue;
    for (Control& control : controls) {
      const std::string& denied = control.patterns.front();
      if (denied.ends_with("**") || has_overlong_glob(control) || !glob::witness({denied}, {carved})) continue;
      control.except.push_back(carved);
      has_effect = true;
    }
  }
  return has_effect;
}

void read_claude_list(PermissionList& list, std::string_view path, Effect effect) {
  constexpr int most_negations = 100;
  std::vector<ClaudeEntry> entries;
  int negations = 0;
  for (const auto& item : list.items(path)) {
    const auto call = list.call_of(item);
    if (!call) continue;
    if (!call->argument.starts_with('!') || (call->tool != "Read" && call->tool != "Edit")) {
      entries.push_back({item, *call, claude_controls(list, item, *call, effect)});
    } else if (++negations > most_negations) {
      throw config::LimitError(item.line, "a list has more than 100 entries with `!`");
    } else if (!carve_out(*call, effect, entries)) {
      list.report_ineffective(item,
                              "a `!` takes files out of the entries before it in a `deny` or `ask` list, but not "
                              "out of a whole folder or a path that starts with `/` or `~`");
    }
  }
  for (ClaudeEntry& entry : entries) list.add(path, entry.item, std::move(entry.controls));
}

// Those given by command or address would need the servers' definitions.
std::vector<config::Value> named_servers(PermissionList& list, std::string_view path) {
  std::vector<config::Value> names;
  for (const auto& item : list.items(path, config::Value::Kind::map)) {
    if (item.items.size() == 1 && item.items.front().key == "serverName") {
      names.push_back(item.items.front());
    } else {
      list.report(item.line, "ignored_setting", Level::note, "rcg compares MCP servers only by `serverName`");
    }
  }
  return names;
}

void read_claude_servers(PermissionList& list) {
  const auto add = [&](std::string_view path, const std::vector<config::Value>& names, Effect effect) {
    for (const auto& name : names) list.add(path, name, {{effect, Target::mcp, {name.text + "/*"}}});
  };
  add("enabledMcpjsonServers", list.items("enabledMcpjsonServers"), Effect::permit);
  add("disabledMcpjsonServers", list.items("disabledMcpjsonServers"), Effect::deny);
  add("deniedMcpServers", named_servers(list, "deniedMcpServers"), Effect::deny);
  const auto allowed = named_servers(list, "allowedMcpServers");
  add("allowedMcpServers", allowed, Effect::permit);
  Control others{Effect::deny, Target::mcp, {"*/*"}};
  for (const auto& name : allowed) others.except.push_back(name.text + "/*");
  if (const auto* all = list.find("allowedMcpServers"); all != nullptr && all->items.size() == allowed.size())
    list.add_limit("allowedMcpServers", {others});
}

Document read_claude_lists(std::string_view text) {
  PermissionList list(text, "Claude Code");
  for (const auto& [path, effect] : {std::pair{"permissions.allow", Effect::allow},
                                     {"permissions.ask", Effect::ask},
                                     {"permissions.deny", Effect::deny}}) {
    read_claude_list(list, path, effect);
  }
  read_claude_servers(list);
  return std::move(list).finish();
}

}  // namespace

Format claude_settings_format() {
  return {.name = "claude-settings",
          .files = {".claude/settings.json", ".claude/settings.local.json"},
          .read = read_claude_lists};
}

}  // namespace rcg::formats
