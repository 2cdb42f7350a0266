#include <fmt/format.h>

#include "formats/controls/permission_list.hpp"
#include "formats/format.hpp"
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

std::vector<Control> claude_controls(PermissionList& list, const config::Value& item, Effect effect) {
  const auto call = list.call_of(item);
  if (!call) return {};
  const auto& [tool, argument] = *call;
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
    for (const auto& item : list.items(path)) list.add(path, item, claude_controls(list, item, effect));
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
