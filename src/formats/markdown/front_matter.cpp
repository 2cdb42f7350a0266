#include "formats/markdown/front_matter.hpp"

#include <fmt/format.h>

#include "formats/markdown/yaml_fault.hpp"
#include "rcg/config/input.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr std::size_t longest_front_matter = 500;  // lines
constexpr std::size_t most_settings = 500;
constexpr std::string_view usual_keys[] = {"description", "globs",    "glob",       "alwaysapply",      "paths",
                                           "applyto",     "trigger",  "inclusion",  "filematchpattern", "name",
                                           "title",       "priority", "supersedes", "overrides"};

// The key that `line` starts with, without quotes; or "".
std::string_view key_of(std::string_view line) {
  const auto colon = line.find(':');
  auto key = trim(line.substr(0, colon));
  if (key.size() > 2 && has_text("\"'", key.substr(0, 1)) && key.back() == key.front())
    key = key.substr(1, key.size() - 2);
  const auto is_key_part = [](char c) { return is_alnum(c) || c == '_' || c == '-' || c == '.'; };
  const bool is_key =
      colon != std::string_view::npos && !key.empty() && is_alpha(key[0]) && std::ranges::all_of(key, is_key_part);
  return is_key ? key : "";
}

bool is_dashes(std::string_view line) {
  return trim(line).size() >= 3 && trim(line).find_first_not_of('-') == std::string_view::npos;
}

std::string_view without_comment(std::string_view value) {
  return value.starts_with('#') ? "" : trim(value.substr(0, value.find(" #")));
}

std::string without_quotes(std::string_view value) {
  for (const std::string_view pair : {"\"\"", "''", "“”", "‘’"}) {
    const auto size = pair.size() / 2;
    if (value.size() >= pair.size() && value.starts_with(pair.substr(0, size)) &&
        value.find(pair.substr(size), size) == value.size() - size) {
      return std::string(value.substr(size, value.size() - pair.size()));
    }
  }
  return std::string(value);
}

bool read_as_yaml(const std::string& text, Setting& setting) {
  try {
    const auto value = config::parse_yaml("key: " + text).items.at(0);
    setting.is_list = value.kind == config::Value::Kind::list;
    if (!trim(value.text).empty()) setting.values.emplace_back(trim(value.text));
    for (const auto& item : value.items) {
      if (!item.text.empty()) setting.values.push_back(item.text);
    }
    return true;
  } catch (const config::InputError&) {
    return false;
  }
}

// `lines` are a key's line and those that continue it.
Setting to_setting(std::span<const Line> lines) {
  const std::string_view first = lines.front().text;
  Setting setting{config::plain_key(key_of(first)), {}, false, lines.front().number};
  const auto written = trim(first.substr(first.find(':') + 1));
  std::string as_yaml(written);
  std::string plain(setting.key == "description" ? written : without_comment(written));
  for (const auto& line : lines.subspan(1)) {
    const auto text = trim(line.text);
    as_yaml.append("\n  ").append(text);
    if (plain.empty() && text.starts_with("- ")) {
      setting.is_list = true;
      setting.values.push_back(without_quotes(without_comment(trim(text.substr(2)))));
    } else if (!without_comment(text).empty()) {
      plain.append(plain.empty() ? "" : " ").append(without_comment(text));
    }
  }
  if (setting.is_list || plain.empty() || plain == "null" || plain == "~") return setting;
  if (has_text("\"'[|>", plain.substr(0, 1)) && read_as_yaml(as_yaml, setting)) return setting;
  setting.is_list = plain.starts_with('[') && plain.ends_with(']');
  setting.values =
      setting.is_list ? glob::split_list(plain.substr(1, plain.size() - 2)) : std::vector{without_quotes(plain)};
  return setting;
}

// `lines` are as for `to_setting`.
std::optional<Passage> to_description(std::span<const Line> lines) {
  const std::string_view first = lines.front().text;
  std::string written(trim(first.substr(first.find(':') + 1)));
  const bool is_block = written.starts_with('|') || written.starts_with('>');
  if (is_block && without_comment(written).find_first_not_of("|>+-0123456789") == std::string::npos) written.clear();
  for (const auto& line : lines.subspan(1))
    written.append("\n").append(line.text.starts_with('#') ? "" : trim(line.text));

  std::string_view text = trim(written);
  if (text.size() > 1 && has_text("\"'", text.substr(0, 1)) && text.back() == text.front())
    text = trim(text.substr(1, text.size() - 2));
  if (text.empty()) return std::nullopt;
  const auto line_of = [&](const char* at) {
    return lines.front().number + static_cast<int>(std::count(written.c_str(), at, '\n'));
  };
  return Passage{PassageKind::description, std::string(text), line_of(text.data()), line_of(text.data() + text.size())};
}

struct KeyBlock {
  std::span<const Line> keys;
  std::size_t size = 0;  // with its fences, and the blank lines before it
  int line = 0;
  bool closed = false;
};

// How many of `lines` are plainly YAML, for front matter that has no end: up to a blank line or a line of prose.
std::size_t count_key_lines(std::span<const Line> lines) {
  std::size_t count = 0;
  for (bool awaits_items = false; count < lines.size() && !trim(lines[count].text).empty(); ++count) {
    const std::string_view text = lines[count].text;
    if (!key_of(text).empty() && !is_upper(text[0])) {
      awaits_items = trim(text).ends_with(':');
    } else if (!is_space(text[0]) && !(awaits_items && text.starts_with("- "))) {
      break;
    }
  }
  return count;
}

// The index of the line that closes the front matter, unless prose comes first.
std::optional<std::size_t> find_close(std::span<const Line> lines) {
  bool in_value = false;
  bool had_key = false;
  for (std::size_t i = 0; i < std::min(lines.size(), longest_front_matter); ++i) {
    const std::string_view text = lines[i].text;
    if (is_dashes(text) || trim(text) == "...") return i;
    if (!key_of(text).empty()) {
      in_value = had_key = true;
    } else if (trim(text).empty() || text.starts_with('#')) {
      in_value = false;
    } else if (!in_value && !(had_key && is_space(text[0]))) {
      break;
    }
  }
  return std::nullopt;
}

// Prose between two horizontal rules is no front matter, even if it starts with "Note:".
std::optional<KeyBlock> key_block_at_start(std::span<const Line> lines, bool is_first) {
  const auto is_blank = [](const Line& line) { return trim(line.text).empty(); };
  const auto open = static_cast<std::size_t>(std::ranges::find_if_not(lines, is_blank) - lines.begin());
  if (open == lines.size() || !is_dashes(lines[open].text)) return std::nullopt;
  const auto body = lines.subspan(open + 1);
  const auto close = find_close(body);
  const auto keys = body.first(close ? *close : count_key_lines(body));
  const auto is_setting = [&](const Line& line) {
    const auto key = key_of(line.text);
    return contains(usual_keys, config::plain_key(key)) || (close && is_first && !key.empty() && is_lower(key[0]));
  };
  const bool is_empty = close && std::ranges::all_of(keys, is_blank);
  if (std::ranges::none_of(keys, is_setting) && !is_empty) return std::nullopt;
  if (!is_first && (!close || is_empty)) return std::nullopt;
  return KeyBlock{keys, open + keys.size() + (close ? 2 : 1), lines[open].number, close.has_value()};
}

void add_settings(std::span<const Line> lines, FrontMatterBlock& front_matter, std::vector<Diagnostic>& diagnostics) {
  std::vector<Setting>& settings = front_matter.settings;
  while (!lines.empty()) {
    const int indent = indent_of(lines.front().text);
    const bool is_key = !key_of(lines.front().text).empty();
    std::size_t size = 1;
    while (is_key && size < lines.size() &&
           (key_of(lines[size].text).empty() || indent_of(lines[size].text) > indent + 1))
      ++size;
    const auto own_lines = lines.first(size);
    const auto setting = is_key ? to_setting(own_lines) : Setting{};
    lines = lines.subspan(size);
    if (setting.values.empty() && !setting.is_list) continue;
    const auto earlier = std::ranges::find(settings, setting.key, &Setting::key);
    if (earlier == settings.end()) {
      if (settings.size() == most_settings)
        throw config::LimitError(setting.line, "front matter has more than 500 keys");
      settings.push_back(setting);
      if (setting.key == "description") front_matter.description = to_description(own_lines);
    } else if (earlier->values != setting.values && setting.key != "description") {
      diagnostics.push_back({{"", setting.line, setting.line},
                             "repeated_key",
                             Level::warning,
                             fmt::format("this key has another value at line {}, which rcg uses", earlier->line)});
    }
  }
}

}  // namespace

FrontMatterBlock take_front_matter(std::vector<Line>& lines, std::vector<Diagnostic>& diagnostics) {
  FrontMatterBlock front_matter;
  std::size_t taken = 0;
  while (const auto block = key_block_at_start(std::span(lines).subspan(taken), taken == 0)) {
    const Place place{"", block->line, block->line};
    if (!block->closed) {
      diagnostics.push_back({place, "unclosed_front_matter", Level::warning,
                             "this front matter has no closing `---`; rcg ends it where the keys stop"});
    } else if (taken > 0) {
      diagnostics.push_back({place, "doubled_front_matter", Level::note,
                             "agents read only the first block of front matter; merge this one into it"});
    }
    if (taken == 0) front_matter.yaml_fault = block->line > 1 ? block->line : find_yaml_fault(block->keys);
    add_settings(block->keys, front_matter, diagnostics);
    taken += block->size;
  }
  lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(taken));
  return front_matter;
}

}  // namespace rcg::formats
