#include "commands/setup/agent_files.hpp"

#include <fmt/format.h>

#include <set>

#include "commands/editing/json_text.hpp"
#include "commands/setup/hosts.hpp"
#include "rcg/config/input.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/review/task.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

using JsonPlace = JsonText::Pointer;

constexpr std::string_view kAgentCall = "rcg hook agent";
// With no rcg, or one that is too old, it takes the input and succeeds in silence. A failure could stop a prompt.
constexpr std::string_view kAgentCommand = "rcg hook agent 2>/dev/null || cat >/dev/null";

JsonPlace list_for(std::string_view event) { return JsonPlace("/hooks") / std::string(event); }

JsonText::Value hook_entry(const HookHost& host, std::string_view matcher) {
  JsonText::Value entry = JsonText::Value::object();
  if (!matcher.empty()) entry["matcher"] = matcher;
  if (host.shape == HookHost::Shape::copilot) {
    entry.update({{"type", "command"}, {"bash", kAgentCommand}, {"timeoutSec", host.timeout}});
  } else if (host.shape == HookHost::Shape::cursor) {
    entry.update({{"command", kAgentCommand}, {"timeout", host.timeout}});
  } else {
    entry["hooks"].push_back({{"type", "command"}, {"command", kAgentCommand}, {"timeout", host.timeout}});
  }
  return entry;
}

std::string new_hook_file(const HookHost& host) {
  return host.shape == HookHost::Shape::grouped ? "{}\n" : "{\n  \"version\": 1\n}\n";
}

std::string found_empty(const HookHost& host, const JsonPlace& place) {
  return fmt::format("found empty {}#{}", host.file, place.to_string());
}

void add_agent_hook(const HookHost& host, SetupEdits& edits) {
  const std::string path(host.file);
  const std::optional<std::string> before = edits.read(path);
  JsonText file(before.value_or(new_hook_file(host)));
  const std::string unchanged = file.bytes();
  if (before && (file.value().empty() || file.value() == JsonText(new_hook_file(host)).value()))
    edits.note(found_empty(host, JsonPlace()));
  for (const auto& [event, matcher] : {std::pair(host.after_tool, host.tools), {host.on_prompt, ""}}) {
    const JsonText::Value* list = file.find(list_for(event));
    if (list != nullptr && has_text(list->dump(), kAgentCall)) continue;
    for (const JsonPlace& place : {JsonPlace("/hooks"), list_for(event)}) {
      if (file.is_blank(place)) edits.note(found_empty(host, place));
    }
    file.add(list_for(event) / "-", hook_entry(host, matcher));
  }
  const std::string_view title = formats::describe_agent(host.name).title;
  if (file.bytes() == unchanged) return edits.say(fmt::format("{} already has {} call rcg", path, title));
  edits.write(path, file.bytes());
  edits.say(before ? fmt::format("added the hook for {} to {}{}", title, path, host.caveat)
                   : fmt::format("wrote {}, with the hook for {}{}", path, title, host.caveat));
}

// The user may have put other hooks beside it, or changed its matcher or its time.
void erase_own_entries(JsonText& file, const JsonPlace& list) {
  const JsonText::Value* entries = file.find(list);
  for (std::size_t i = entries != nullptr && entries->is_array() ? entries->size() : 0; i-- > 0;) {
    const JsonPlace entry = list / i;
    const JsonText::Value* group = file.find(entry / "hooks");
    const bool had_hooks = group != nullptr && !group->empty();
    erase_own_entries(file, entry / "hooks");
    const auto is_ours = [&](const char* key) {
      const JsonText::Value* command = file.find(entry / key);
      return command != nullptr && *command == kAgentCommand;
    };
    if (is_ours("command") || is_ours("bash") || (had_hooks && file.find(entry / "hooks")->empty())) file.erase(entry);
  }
}

void remove_agent_hook(const HookHost& host, SetupEdits& edits) {
  const std::string path(host.file);
  // A file that is out of reach was never edited.
  if (!has_text(edits.read_if_in_reach(path), kAgentCall)) return;
  JsonText file(edits.read(path).value());
  const std::string before = file.bytes();
  const auto erase_if_blank = [&](const JsonPlace& place) {
    if (file.is_blank(place) && !edits.has_noted(found_empty(host, place))) file.erase(place);
  };
  for (const std::string_view event : {host.on_prompt, host.after_tool}) {
    const std::size_t size = file.bytes().size();
    erase_own_entries(file, list_for(event));
    if (file.bytes().size() != size) erase_if_blank(list_for(event));
  }
  if (file.bytes() != before) {
    erase_if_blank(JsonPlace("/hooks"));
    const bool is_spent =
        config::decode_text(file.bytes()) == new_hook_file(host) && !edits.has_noted(found_empty(host, JsonPlace()));
    if (is_spent && edits.remove(path)) return edits.say("removed " + path);
    edits.write(path, file.bytes());
    edits.say("removed the hook from " + path);
  }
  if (has_text(file.bytes(), kAgentCall)) edits.say(path + " calls rcg in a way of your own, which is yours to remove");
}

std::string skill_file(const HookHost& host) { return fmt::format("{}/review-rules/SKILL.md", host.skills); }

}  // namespace

void add_agent_hooks(const std::vector<std::string>& agents, SetupEdits& edits) {
  for (const HookHost& host : kHookHosts) {
    if (contains(agents, host.name)) edits.attempt(std::string(host.file), [&] { add_agent_hook(host, edits); });
  }
}

void remove_agent_hooks(SetupEdits& edits) {
  for (const HookHost& host : kHookHosts)
    edits.attempt(std::string(host.file), [&] { remove_agent_hook(host, edits); });
}

void add_skills(const std::vector<std::string>& agents, SetupEdits& edits) {
  std::set<std::string> paths;
  for (const HookHost& host : kHookHosts) {
    if (contains(agents, host.name)) paths.insert(skill_file(host));
  }
  for (const std::string& path : paths) {
    edits.attempt(path, [&] {
      if (edits.read(path)) return edits.say("kept " + path);
      edits.write_whole(path, review::skill_text());
      edits.note_added(path);
    });
  }
}

void remove_skills(SetupEdits& edits) {
  std::set<std::string> paths;
  for (const HookHost& host : kHookHosts) paths.insert(skill_file(host));
  for (const std::string& path : paths) {
    // `rcg review skill` writes the same text.
    if (!edits.may_have_added(path)) continue;
    edits.remove_if_unchanged(path, [](const std::string& text) { return text == review::skill_text(); });
  }
}

}  // namespace rcg::commands
