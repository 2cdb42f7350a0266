#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/config/input.hpp"
#include "rcg/formats/document.hpp"

// What the readers of agents' JSON settings share.
namespace rcg::formats {

using Effect = Control::Effect;
using Target = Control::Target;
using Patterns = std::vector<std::string>;

// `Tool` or `Tool(argument)`.
struct ToolCall {
  std::string tool;
  std::string argument;  // its words parted by single spaces
};

class PermissionList {
 public:
  // `text` is JSON, with or without comments. Throws config::InputError.
  PermissionList(std::string_view text, std::string enforcer);

  // The value under the keys of `path`, such as "permissions.deny"; null if there is none.
  const config::Value* find(std::string_view path) const;
  // The items of the list at `path`, or of `list`. Reports one that is no list, and items of another kind.
  std::vector<config::Value> items(std::string_view path, config::Value::Kind kind = config::Value::Kind::scalar);
  std::vector<config::Value> items(const config::Value* list, config::Value::Kind kind = config::Value::Kind::scalar);
  // Reports an item that is not of this form.
  std::optional<ToolCall> call_of(const config::Value& item);

  // A rule in the list at `path`, with the text and line of `item`.
  void add(std::string_view path, const config::Value& item, std::vector<Control> controls);
  // A rule that denies whatever the list at `path` leaves out.
  void add_limit(std::string_view path, std::vector<Control> controls);
  void report_ineffective(const config::Value& item, std::string_view why);
  void report(int line, const char* code, Level level, std::string message);

  Document finish() &&;

 private:
  config::Value root_;
  std::string enforcer_;
  Document document_;
};

// Such a glob would be costly to compare with others.
bool has_overlong_glob(const Control& control);

// The command `words`, with or without further arguments.
Patterns with_arguments(const std::string& words);

// For a path in which a star also crosses folders.
Patterns globs_of_wildcards(const std::string& path);

Diagnostic too_complex(int line, int end_line);

// "server/tool" for `mcp__server__tool`, and "server/*" for `mcp__server`.
std::string mcp_pattern(std::string_view tool);

// For a path that starts with `~/`, or with `absolute`: the same under a stand-in that no glob of the project matches.
std::optional<std::string> outside_path(std::string_view path, std::string_view absolute);

}  // namespace rcg::formats
