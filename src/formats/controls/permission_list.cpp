#include "formats/controls/permission_list.hpp"

#include <fmt/format.h>

#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {

PermissionList::PermissionList(std::string_view text, std::string enforcer)
    : root_(config::parse_yaml(text)), enforcer_(std::move(enforcer)) {
  if (root_.kind != config::Value::Kind::map && root_.kind != config::Value::Kind::null)
    throw config::InputError(root_.line, "settings must be a JSON object");
}

const config::Value* PermissionList::find(std::string_view path) const {
  const auto* value = &root_;
  for (const auto key : split(path, '.')) {
    // Of two values for one key, a JSON parser keeps the last.
    const auto member = std::find_if(value->items.rbegin(), value->items.rend(),
                                     [&](const config::Value& item) { return item.key == key; });
    if (member == value->items.rend()) return nullptr;
    value = &*member;
  }
  return value->kind == config::Value::Kind::null ? nullptr : value;
}

std::vector<config::Value> PermissionList::items(std::string_view path, config::Value::Kind kind) {
  return items(find(path), kind);
}

std::vector<config::Value> PermissionList::items(const config::Value* list, config::Value::Kind kind) {
  if (list == nullptr) return {};
  if (list->kind != config::Value::Kind::list) {
    report(list->line, "bad_setting", Level::warning, fmt::format("`{}` must be a list", list->key));
    return {};
  }
  std::vector<config::Value> fitting;
  for (const auto& item : list->items) {
    if (item.kind == kind) {
      fitting.push_back(item);
    } else {
      report(item.line, "bad_entry", Level::warning,
             fmt::format("an entry of `{}` must be {}, so rcg skips this one", list->key,
                         kind == config::Value::Kind::map ? "an object" : "a string"));
    }
  }
  return fitting;
}

std::optional<ToolCall> PermissionList::call_of(const config::Value& item) {
  const auto text = trim(item.text);
  // JSON has no comments, so people make do with entries.
  if (text.starts_with("//") || text.starts_with('#')) return std::nullopt;
  const auto open = text.find('(');
  const auto tool = text.substr(0, open);
  if (tool.empty() || has_text(tool, " ") || (open != std::string_view::npos && !text.ends_with(')'))) {
    report(item.line, "bad_entry", Level::warning,
           fmt::format("`{}` is neither `Tool` nor `Tool(argument)`, so rcg skips it", text));
    return std::nullopt;
  }
  const auto argument = open == std::string_view::npos ? "" : text.substr(open + 1, text.size() - open - 2);
  return ToolCall{std::string(tool), single_spaced(argument)};
}

void PermissionList::add(std::string_view path, const config::Value& item, std::vector<Control> controls) {
  if (controls.empty()) return;
  if (std::ranges::any_of(controls, has_overlong_glob)) {
    return report(item.line, "bad_entry", Level::warning, "this path is longer than 1,024 bytes, so rcg skips it");
  }
  for (auto& control : controls) control.enforcer = enforcer_;
  document_.passages.push_back({.kind = PassageKind::entry,
                                .text = single_spaced(item.text),
                                .line = item.line,
                                .end_line = item.line,
                                .headings = {std::string(path)},
                                .declared = {.controls = std::move(controls)}});
}

void PermissionList::add_limit(std::string_view path, std::vector<Control> controls) {
  const auto* list = find(path);
  if (list == nullptr || list->kind != config::Value::Kind::list) return;
  for (auto& control : controls) control.is_limit = true;
  std::vector<std::string> names;
  for (const auto& item : list->items) names.push_back(item.items.empty() ? item.text : item.items.front().text);
  add(path, {.text = fmt::format("{}: [{}]", path, join(names, ", ")), .line = list->line}, std::move(controls));
}

void PermissionList::report_ineffective(const config::Value& item, std::string_view why) {
  report(item.line, "ineffective_permission", Level::warning, fmt::format("`{}` has no effect: {}", item.text, why));
}

void PermissionList::report(int line, const char* code, Level level, std::string message) {
  document_.diagnostics.push_back({{"", line, line}, code, level, std::move(message)});
}

Document PermissionList::finish() && {
  std::ranges::stable_sort(document_.passages, {}, &Passage::line);
  return std::move(document_);
}

bool has_overlong_glob(const Control& control) {
  const auto is_overlong = [](const std::string& pattern) { return pattern.size() > glob::longest_glob; };
  return (control.target == Target::read || control.target == Target::write) &&
         std::ranges::any_of(control.patterns, is_overlong);
}

Patterns with_arguments(const std::string& words) { return {words, words + " *"}; }

Patterns globs_of_wildcards(const std::string& path) {
  const auto glob = (path.starts_with('*') ? "**/" : "") + path.substr(path.starts_with("*/") ? 2 : 0);
  if (glob.ends_with("/**")) return {glob};
  if (glob.ends_with("/*")) return {glob + "*"};
  return glob.ends_with('*') ? Patterns{glob, glob + "/**"} : Patterns{glob};
}

Diagnostic too_complex(int line, int end_line) {
  return {{"", line, end_line},
          "policy_too_complex",
          Level::note,
          "this rule is too complex for rcg to interpret, so it is compared with nothing"};
}

std::string mcp_pattern(std::string_view tool) {
  const auto name = tool.substr(std::string_view("mcp__").size());
  const auto gap = name.find("__");
  return fmt::format("{}/{}", name.substr(0, gap), gap == std::string_view::npos ? "*" : name.substr(gap + 2));
}

std::optional<std::string> outside_path(std::string_view path, std::string_view absolute) {
  if (path.starts_with("~/")) return fmt::format("<home>/{}", path.substr(2));
  if (path.starts_with(absolute)) return fmt::format("<machine>/{}", path.substr(absolute.size()));
  return std::nullopt;
}

}  // namespace rcg::formats
