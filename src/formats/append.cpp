#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/discover.hpp"
#include "rcg/config/input.hpp"
#include "rcg/formats/append.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

Appended with_lines_inserted(std::string text, std::size_t at, const std::string& before, std::string_view addition) {
  const auto lines_above = std::count(text.data(), text.data() + at, '\n') + std::ranges::count(before, '\n');
  return {text.insert(at, before + std::string(addition) + '\n'), static_cast<int>(lines_above) + 1};
}

// YAML has too many layouts to tell which this is, so each way is tried until the list reads as intended.
std::optional<Appended> append_entry(const std::string& text, std::string_view rule) {
  const std::string quoted = nlohmann::json(rule).dump();
  std::string margin;
  for (const auto line : split(text, '\n')) {
    if (trim(line).empty() || trim(line).starts_with('#') || line.starts_with("---")) continue;
    margin = line.substr(0, line.find_first_not_of(' '));
    break;
  }
  std::vector ways{with_lines_inserted(text, text.size(), "\n" + margin + "- ", quoted),
                   with_lines_inserted(text, text.size(), "\n" + margin + "rules: ", '[' + quoted + ']')};
  if (const auto close = text.find_last_of("]}"); close != std::string::npos) {
    const std::string item = text[close] == ']' ? quoted : "\"rules\": [" + quoted + ']';
    for (const char* separator : {",\n", "\n"}) ways.push_back(with_lines_inserted(text, close, separator, item));
  }
  const std::size_t entries = parse("rule-list", text).passages.size();
  for (Appended& way : ways) {
    const auto passages = parse("rule-list", way.bytes).passages;
    if (passages.size() == entries + 1 && passages.back().line == way.line) return std::move(way);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Appended> append_rule(std::string_view format, std::string_view bytes, std::string_view rule) {
  if (find_format(format)->read == read_rule_list) return append_entry(config::decode_text(bytes), rule);
  return append_markdown(format, bytes, "- " + std::string(rule));
}

std::optional<Appended> append_markdown(std::string_view format, std::string_view bytes, std::string_view markdown) {
  if (find_format(format)->read != read_markdown) return std::nullopt;
  const std::string text = config::decode_text(bytes);
  // An empty title ends every section, and opens none.
  return with_lines_inserted(text, text.size(), "\n\n#\n\n", markdown);
}

std::string_view format_of_path(std::string_view path) { return format_of(path, format_by_extension(path)).name; }

}  // namespace rcg::formats
