#include <fmt/format.h>

#include "formats/controls/gemini_tools.hpp"
#include "formats/controls/permission_list.hpp"
#include "formats/copy_budget.hpp"
#include "formats/format.hpp"
#include "formats/toml.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr int highest_gemini_priority = 999;

int first_line_of(const toml::node& node) { return static_cast<int>(node.source().begin.line); }

// The string, or the strings of the array.
Patterns strings_in(toml::node_view<const toml::node> value) {
  Patterns strings;
  if (value.is_string()) strings.push_back(value.value_or(std::string()));
  if (const toml::array* items = value.as_array()) {
    for (const toml::node& item : *items) strings.push_back(item.value_or(std::string()));
  }
  return strings;
}

std::optional<Effect> effect_of_decision(std::string_view decision) {
  if (decision == "allow") return Effect::allow;
  if (decision == "ask_user") return Effect::ask;
  return decision == "deny" ? std::optional(Effect::deny) : std::nullopt;
}

// What Gemini CLI misses in a rule, for which it drops the whole file; "" if nothing.
std::string_view lack_of(const toml::table& rule) {
  if (!rule["toolName"].is_string() && !rule["toolName"].is_array()) return "a `toolName`";
  if (!effect_of_decision(rule["decision"].value_or(std::string()))) return "a `decision` of allow, ask_user or deny";
  const int priority = rule["priority"].value_or(-1);
  return priority < 0 || priority > highest_gemini_priority ? "a `priority` from 0 to 999" : "";
}

// "" if it may match.
std::string_view why_never_matches(const toml::table& rule) {
  if (rule["commandRegex"].value_or(std::string()).starts_with('^'))
    return "Gemini CLI anchors `commandRegex` itself, so leave out the `^`";
  const Patterns tools = strings_in(rule["toolName"]);
  const bool is_on_commands = rule.contains("commandPrefix") || rule.contains("commandRegex");
  return is_on_commands && !contains(tools, gemini_shell) && !contains(tools, "*")
             ? "only `run_shell_command` has a command"
             : "";
}

// The commands that start as `regex` says, if it has no more than words, `.*`, `\s+` and groups of alternatives.
std::optional<Patterns> commands_of_regex(std::string_view regex) {
  constexpr std::pair<std::string_view, std::string_view> pieces[] = {{".*", "*"},  {"\\s+", " "}, {"\\s", " "},
                                                                      {"\\.", "."}, {"\\-", "-"},  {"(?:", "{"},
                                                                      {"(", "{"},   {"|", ","},    {")", "}"}};
  if (regex.size() > glob::longest_glob) return std::nullopt;
  std::string braced;
  while (!regex.empty()) {
    const auto* piece = std::ranges::find_if(pieces, [&](const auto& each) { return regex.starts_with(each.first); });
    const bool is_plain = piece == std::end(pieces);
    if (is_plain && !is_alnum(regex.front()) && !has_text(" -_/:=@", regex.substr(0, 1))) return std::nullopt;
    braced += is_plain ? regex.substr(0, 1) : piece->second;
    regex.remove_prefix(is_plain ? 1 : piece->first.size());
  }
  try {
    Patterns commands = glob::expand_braces(braced.ends_with('*') ? braced : braced + '*');
    const auto is_unread = [](const std::string& command) { return command.find_first_of("{,}") != std::string::npos; };
    return std::ranges::any_of(commands, is_unread) ? std::nullopt : std::optional(std::move(commands));
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<std::string> conditions_of_rule(const toml::table& rule) {
  std::vector<std::string> conditions;
  if (const Patterns modes = strings_in(rule["modes"]); !modes.empty() && !contains(modes, "default"))
    conditions.push_back("mode in " + join(modes, ", "));
  if (const auto subagent = rule["subagent"].value<std::string>()) conditions.push_back("subagent is " + *subagent);
  if (!rule["interactive"].value_or(true)) conditions.emplace_back("not interactive");
  return conditions;
}

// None if the rule is too complex.
std::vector<Control> controls_of_gemini_rule(const toml::table& rule, int base_rank) {
  if (rule.contains("argsPattern") || rule.contains("toolAnnotations")) return {};
  const Effect effect = effect_of_decision(rule["decision"].value_or(std::string())).value_or(Effect::deny);
  const int rank = base_rank + rule["priority"].value_or(0);
  Patterns commands;
  for (const std::string& prefix : strings_in(rule["commandPrefix"])) {
    for (auto& pattern : with_arguments(std::string(trim(prefix)))) commands.push_back(std::move(pattern));
  }
  if (const auto regex = rule["commandRegex"].value<std::string>(); regex && commands.empty()) {
    commands = commands_of_regex(*regex).value_or(Patterns());
    if (commands.empty()) return {};
  }
  std::vector<Control> controls;
  const auto server = rule["mcpName"].value<std::string>();
  for (const std::string& tool : strings_in(rule["toolName"])) {
    if (server) {
      controls.push_back({.effect = effect, .target = Target::mcp, .patterns = {*server + "/" + tool}, .rank = rank});
    } else if (commands.empty()) {
      std::ranges::move(gemini_controls(tool, effect, rank), std::back_inserter(controls));
    } else if (tool == gemini_shell || tool == "*") {
      // One for each prefix, so that each is read as the command that it is.
      const std::size_t step = rule.contains("commandPrefix") ? 2 : 1;
      for (auto at = commands.begin(); at != commands.end(); at += static_cast<std::ptrdiff_t>(step)) {
        controls.push_back({.effect = effect,
                            .target = Target::command,
                            .patterns = {at, at + static_cast<std::ptrdiff_t>(step)},
                            .rank = rank});
      }
      break;
    }
  }
  for (Control& control : controls) {
    control.conditions = conditions_of_rule(rule);
    control.enforcer = gemini_enforcer;
  }
  return controls;
}

Passage passage_of_rule(const toml::table& rule, const std::vector<std::string_view>& lines) {
  Passage passage{.kind = PassageKind::entry, .line = first_line_of(rule), .headings = {"rule"}};
  passage.end_line = passage.line;
  for (const auto& [key, value] : rule)
    passage.end_line = std::max(passage.end_line, static_cast<int>(value.source().end.line));
  passage.end_line = std::min(passage.end_line, static_cast<int>(lines.size()));
  passage.text = join({lines.begin() + passage.line - 1, lines.begin() + passage.end_line}, "\n");
  return passage;
}

Document read_gemini_policy(std::string_view text, int base_rank) {
  const toml::table file = parse_toml(text);
  const toml::array* rules = file["rule"].as_array();
  if (rules == nullptr) return {};
  Document document;
  CopyBudget budget;
  const auto lines = split(text, '\n');
  for (const toml::node& node : *rules) {
    const toml::table* rule = node.as_table();
    const Place place{"", first_line_of(node), first_line_of(node)};
    if (const auto lack = rule == nullptr ? "keys" : lack_of(*rule); !lack.empty()) {
      return {.diagnostics = {{place, "ineffective_permission", Level::warning,
                               fmt::format("Gemini CLI drops this whole file, since this rule needs {}", lack)}}};
    }
    if (const auto why = why_never_matches(*rule); !why.empty()) {
      document.diagnostics.push_back(
          {place, "ineffective_permission", Level::warning, fmt::format("this rule never matches: {}", why)});
      continue;
    }
    Passage passage = passage_of_rule(*rule, lines);
    const auto names = strings_in((*rule)["toolName"]).size() + strings_in((*rule)["commandPrefix"]).size();
    budget.spend(passage.text.size() * names, passage.line);
    passage.declared.controls = controls_of_gemini_rule(*rule, base_rank);
    budget.spend(passage.text.size() * passage.declared.controls.size(), passage.line);
    if (passage.declared.controls.empty()) {
      document.diagnostics.push_back(too_complex(passage.line, passage.end_line));
    } else {
      document.passages.push_back(std::move(passage));
    }
  }
  return document;
}

}  // namespace

// No path implies these two: the settings name the files, under `policyPaths` or `adminPolicyPaths`.
Format gemini_policy_format() {
  return {.name = "gemini-policy", .read = [](std::string_view text) { return read_gemini_policy(text, 0); }};
}

Format gemini_admin_policy_format() {
  return {.name = "gemini-admin-policy",
          .read = [](std::string_view text) { return read_gemini_policy(text, gemini_admin_rank); }};
}

}  // namespace rcg::formats
