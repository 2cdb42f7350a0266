#include "formats/markdown/yaml_fault.hpp"

#include <algorithm>
#include <string>

#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

// Agents put quotes around a plain value that YAML would refuse, such as one with a colon in it, and try again.
std::string as_agents_mend(std::string_view line) {
  const auto colon = line.find(": ");
  const auto value = colon == std::string_view::npos ? "" : trim(line.substr(colon + 1));
  if (value.empty() || is_space(line.front()) || has_text("\"'|>#&", value.substr(0, 1))) return std::string(line);
  const bool is_open =
      (value.front() == '[' && !has_text(value, "]")) || (value.front() == '{' && !has_text(value, "}"));
  return is_open ? std::string(line) : std::string(line.substr(0, colon)) + ": text";
}

}  // namespace

int find_yaml_fault(std::span<const Line> keys) {
  if (keys.empty()) return 0;
  std::string text;
  for (const Line& line : keys) text += as_agents_mend(line.text) + '\n';
  const auto line_at = [&](int line) -> const Line& {
    return keys[static_cast<std::size_t>(std::clamp(line, 1, static_cast<int>(keys.size())) - 1)];
  };
  try {
    const config::Value root = config::parse_yaml(text);
    if (root.kind == config::Value::Kind::scalar) return keys.front().number;
    // yaml-cpp takes a last line of plain text for a key.
    for (const config::Value& member : root.items) {
      if (!has_text(line_at(member.line).text, ":")) return line_at(member.line).number;
    }
    return 0;
  } catch (const config::InputError& error) {
    return line_at(error.line()).number;
  }
}

}  // namespace rcg::formats
