#include <algorithm>
#include <nlohmann/json.hpp>

#include "rcg/commands/agent_hook.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

using Payload = nlohmann::json;
using PayloadKeys = std::initializer_list<std::string_view>;

constexpr int kDeepestArgument = 4;

// Null if it has none of them.
const Payload& field_of(const Payload& object, PayloadKeys keys) {
  static const Payload none;
  for (const std::string_view key : keys) {
    if (const auto found = object.find(key); found != object.end() && !found->is_null()) return *found;
  }
  return none;
}

std::string text_in(const Payload& object, PayloadKeys keys) {
  const Payload& value = field_of(object, keys);
  return value.is_string() ? value.get<std::string>() : "";
}

AgentCall::Dialect dialect_of(const Payload& payload) {
  if (payload.contains("cursor_version") || payload.contains("conversation_id")) return AgentCall::Dialect::cursor;
  // The second is how Copilot CLI calls a hook that it finds in Claude Code's settings.
  if (payload.contains("toolName") || payload.contains("tool_result")) return AgentCall::Dialect::copilot;
  return text_in(payload, {"hook_event_name"}) == "AfterTool" ? AgentCall::Dialect::gemini : AgentCall::Dialect::claude;
}

// VS Code ignores matchers, so a tool that only reads gets here too.
AgentCall::Occasion occasion_of(const Payload& payload) {
  constexpr std::string_view kPrompts[] = {"userpromptsubmit", "beforeagent", "beforesubmitprompt", "sessionstart"};
  const std::string event = ascii_lower(text_in(payload, {"hook_event_name", "hookEventName"}));
  const std::string tool = ascii_lower(text_in(payload, {"tool_name", "toolName"}));
  if (contains(kPrompts, event) || (event.empty() && payload.contains("prompt"))) return AgentCall::Occasion::prompt;
  if (!event.empty() && event != "posttooluse" && event != "aftertool") return AgentCall::Occasion::other;
  const auto is_named_for = [&](PayloadKeys deeds) {
    return std::ranges::any_of(deeds, [&](std::string_view deed) { return has_text(tool, deed); });
  };
  if (is_named_for({"bash", "shell", "terminal", "exec"})) return AgentCall::Occasion::command;
  return is_named_for({"edit", "write", "replace", "create", "patch", "delete", "move", "rename"})
             ? AgentCall::Occasion::edit
             : AgentCall::Occasion::other;
}

void add_patched_paths(std::string_view patch, std::vector<std::string>& paths) {
  for (const std::string_view line : split(patch, '\n')) {
    for (const std::string_view mark : {"*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:"}) {
      if (line.starts_with(mark)) paths.emplace_back(trim(line.substr(mark.size())));
    }
  }
}

// Each tool has its own name for the argument, and some take a list of edits.
void add_edited_paths(const Payload& argument, const std::string& key, int depth, std::vector<std::string>& paths) {
  constexpr std::string_view kOtherKeys[] = {"file", "files", "target_file", "source", "destination"};
  if (argument.is_string()) {
    const auto& text = argument.get_ref<const std::string&>();
    if (trim(text).starts_with("*** ")) {
      add_patched_paths(text, paths);
    } else if (key.ends_with("path") || contains(kOtherKeys, key)) {
      paths.push_back(text);
    }
  } else if (argument.is_structured() && depth < kDeepestArgument) {
    for (const auto& item : argument.items())
      add_edited_paths(item.value(), argument.is_array() ? key : ascii_lower(item.key()), depth + 1, paths);
  }
}

std::vector<std::string> words_of_command(std::string command) {
  std::ranges::replace_if(
      command,
      [](char c) {
        return has_text("\"'`;|&<>()=,", {&c, 1});
      },
      ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split_words(command))
    words.emplace_back(word.substr(word.starts_with("./") ? 2 : 0));
  return words;
}

std::filesystem::path folder_of_call(const Payload& payload) {
  std::string folder = text_in(payload, {"cwd"});
  const Payload& roots = field_of(payload, {"workspace_roots"});
  if (folder.empty() && roots.is_array() && !roots.empty() && roots[0].is_string()) folder = roots[0];
  return std::filesystem::absolute(folder.empty() ? "." : folder);
}

}  // namespace

AgentCall read_agent_call(std::string_view payload_text) {
  const Payload payload = Payload::parse(payload_text, nullptr, false);
  if (!payload.is_object()) throw Error("standard input is not the JSON object that an agent gives its hooks");
  AgentCall call{.dialect = dialect_of(payload),
                 .occasion = occasion_of(payload),
                 .session = text_in(payload, {"conversation_id", "session_id", "sessionId", "transcript_path"}),
                 .folder = folder_of_call(payload)};

  // Copilot gives the arguments as a string, of JSON or of a patch.
  const Payload& given = field_of(payload, {"tool_input", "toolArgs"});
  const Payload decoded = Payload::parse(text_in(payload, {"tool_input", "toolArgs"}), nullptr, false);
  const Payload& arguments = decoded.is_object() ? decoded : given;
  if (call.occasion == AgentCall::Occasion::command)
    call.words = words_of_command(text_in(arguments, {"command", "cmd"}));
  if (call.occasion != AgentCall::Occasion::edit) return call;

  std::vector<std::string> paths;
  add_edited_paths(arguments, "", 0, paths);
  for (const std::string& path : paths) call.paths.push_back(call.folder / path);
  if (paths.empty()) call.occasion = AgentCall::Occasion::command;
  if (paths.size() != 1) return call;
  if (const Payload& original = field_of(field_of(payload, {"tool_response"}), {"originalFile"}); original.is_string())
    call.original = original.get<std::string>();
  call.replaced = text_in(arguments, {"old_string", "old_str", "oldString"});
  call.replacement = text_in(arguments, {"new_string", "new_str", "newString"});
  return call;
}

// One reply with the keys of all would not do: Codex refuses a key that it does not know.
std::string reply_to(const AgentCall& call, const std::string& text) {
  Payload reply;
  if (call.dialect == AgentCall::Dialect::cursor) {
    reply["additional_context"] = text;
  } else if (call.dialect == AgentCall::Dialect::copilot) {
    reply["additionalContext"] = text;
  } else {
    reply["hookSpecificOutput"] = {
        {"hookEventName", call.dialect == AgentCall::Dialect::gemini ? "AfterTool" : "PostToolUse"},
        {"additionalContext", text}};
  }
  return reply.dump(-1, ' ', false, Payload::error_handler_t::replace) + '\n';
}

}  // namespace rcg::commands
