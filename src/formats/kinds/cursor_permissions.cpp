#include "formats/controls/permission_list.hpp"
#include "formats/format.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

// `Shell(git)` is any command whose first word is git, and `Shell(git:push*)` limits its arguments.
Control shell_control(std::string written, Effect effect) {
  const auto colon = written.find(':');
  // Cursor documents only one word before the colon. A `?` is read as a star, which is wider.
  const bool certain = !has_text(written.substr(0, colon), " ") && !has_text(written, "?");
  std::ranges::replace(written, '?', '*');
  const auto program = written.empty() ? "*" : written.substr(0, colon);
  const auto arguments = colon == std::string::npos ? "" : written.substr(colon + 1);
  const bool any_arguments = arguments.find_first_not_of('*') == std::string::npos;
  return {.effect = effect,
          .target = Target::command,
          .patterns = any_arguments ? with_arguments(program) : Patterns{program + " " + arguments},
          .certain = certain};
}

Patterns workspace_globs(const std::string& path) {
  if (path.empty()) return {"**"};
  return {outside_path(path, "/").value_or(path.substr(path.starts_with("./") ? 2 : 0))};
}

std::vector<Control> cursor_controls(PermissionList& list, const config::Value& item, Effect effect) {
  const auto call = list.call_of(item);
  if (!call) return {};
  auto [tool, argument] = *call;
  if (tool == "Shell") return {shell_control(argument, effect)};
  if (tool == "Read") return {{effect, Target::read, workspace_globs(argument)}};
  if (tool == "Write") return {{effect, Target::write, workspace_globs(argument)}};
  if (argument.empty()) argument = "*";
  if (tool == "WebFetch") return {{effect, Target::host, {ascii_lower(argument)}}};
  if (tool == "Mcp") {
    const auto colon = argument.find(':');
    return {{effect, Target::mcp, {colon == std::string::npos ? argument + "/*" : argument.replace(colon, 1, "/")}}};
  }
  list.report(item.line, "bad_entry", Level::warning,
              "Cursor documents only `Shell`, `Read`, `Write`, `WebFetch` and `Mcp`, so rcg skips `" + item.text + "`");
  return {};
}

Document read_cursor_permissions(std::string_view text) {
  PermissionList list(text, "Cursor");
  for (const auto& [path, effect] :
       {std::pair{"permissions.allow", Effect::allow}, {"permissions.deny", Effect::deny}}) {
    for (const auto& item : list.items(path)) list.add(path, item, cursor_controls(list, item, effect));
  }
  return std::move(list).finish();
}

}  // namespace

Format cursor_permissions_format() {
  return {.name = "cursor-permissions", .files = {".cursor/cli.json"}, .read = read_cursor_permissions};
}

}  // namespace rcg::formats
