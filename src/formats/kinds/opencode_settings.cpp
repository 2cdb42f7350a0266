#include <fmt/format.h>

#include "formats/controls/permission_list.hpp"
#include "formats/format.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

// Of the rules that match, the last wins.
class OpenCodeRules {
 public:
  explicit OpenCodeRules(std::string_view text) : list_(text, "OpenCode") {}

  Document read() && {
    // The first version has a map by tool, and the second a list.
    if (const auto* map = list_.find("permission")) {
      if (map->kind == config::Value::Kind::scalar) add("permission", "*", "*", *map);
      for (const auto& tool : map->items) {
        const auto path = "permission." + tool.key;
        if (tool.kind == config::Value::Kind::scalar) add(path, tool.key, "*", tool);
        for (const auto& rule : tool.items) add(path, tool.key, rule.key, rule);
      }
    }
    for (const auto& rule : list_.items("permissions", config::Value::Kind::map)) {
      const auto field = [&](std::string_view key) {
        const auto member = std::ranges::find(rule.items, key, &config::Value::key);
        return member == rule.items.end() ? "" : member->text;
      };
      add("permissions", field("action"), field("resource"), {.text = field("effect"), .line = rule.line});
    }
    return std::move(list_).finish();
  }

 private:
  void add(std::string_view path, const std::string& tool, std::string resource, const config::Value& effect) {
    if (tool.empty() || resource.empty() || (effect.text != "allow" && effect.text != "ask" && effect.text != "deny")) {
      return list_.report(effect.line, "bad_entry", Level::warning,
                          "a rule needs a tool, a pattern and one of allow, ask and deny, so rcg skips this one");
    }
    const config::Value entry{.text = fmt::format("{} {}: {}", tool, resource, effect.text), .line = effect.line};
    const Control common{.effect = effect.text == "allow" ? Effect::allow
                                   : effect.text == "ask" ? Effect::ask
                                                          : Effect::deny,
                         .rank = ++rank_,
                         .certain = !has_text(resource, "?")};
    // A `?` is read as a star, which is wider.
    std::ranges::replace(resource, '?', '*');
    std::vector<Control> controls;
    const auto put = [&](Target target, Patterns patterns) {
      controls.push_back(common);
      controls.back().target = target;
      controls.back().patterns = std::move(patterns);
    };
    if (tool == "*" || tool == "bash" || tool == "shell")
      put(Target::command,
          resource.ends_with(" *") ? with_arguments(resource.substr(0, resource.size() - 2)) : Patterns{resource});
    const auto outside = outside_path(resource, "/");
    if (tool == "*" || tool == "read") put(Target::read, globs_of_wildcards(outside.value_or(resource)));
    if (tool == "*" || tool == "edit") put(Target::write, globs_of_wildcards(outside.value_or(resource)));
    if (controls.empty()) put(Target::tool, {resource == "*" ? tool : fmt::format("{}({})", tool, resource)});
    list_.add(path, entry, std::move(controls));
  }

  PermissionList list_;
  int rank_ = 0;
};

}  // namespace

Format opencode_settings_format() {
  return {.name = "opencode-settings",
          .files = {".opencode/opencode.json", ".opencode/opencode.jsonc", "opencode.json", "opencode.jsonc"},
          .read = [](std::string_view text) { return OpenCodeRules(text).read(); }};
}

}  // namespace rcg::formats
