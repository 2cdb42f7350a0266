#include "formats/agent_settings.hpp"

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <fmt/format.h>
#include <toml++/toml.h>

#include <nlohmann/json.hpp>

#include "formats/links.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr std::size_t most_names = 1000;

// The string, or the strings of the array, at `pointer`.
std::vector<std::string> json_strings(const std::string& text, const char* pointer) {
  const auto json = nlohmann::json::parse(text, nullptr, false, true);
  const nlohmann::json::json_pointer at(pointer);
  std::vector<std::string> strings;
  if (!json.is_object() || !json.contains(at)) return strings;
  for (const auto& item : json.at(at)) {
    if (item.is_string()) strings.push_back(item.get<std::string>());
  }
  return strings;
}

// They are matched against absolute paths, so only those that start with "**" mean the same in every clone.
void read_claude_settings(const std::string& text, AgentSettings& settings) {
  for (const auto& written : json_strings(text, "/claudeMdExcludes")) {
    if (!written.starts_with("**/")) continue;
    for (auto& pattern : glob::from_written(written)) settings.excluded.push_back(std::move(pattern));
    if (settings.excluded.size() > most_names) throw Error("`claudeMdExcludes` expands to more than 1,000 patterns");
  }
}

void read_gemini_settings(const std::string& text, AgentSettings& settings) {
  settings.more_names = json_strings(text, "/context/fileName");
}

void read_codex_settings(const std::string& text, AgentSettings& settings) {
  // toml++ limits the nesting of brackets, but recurses once for each part of a dotted key.
  constexpr std::ptrdiff_t most_dots = 4000;
  if (std::ranges::count(text, '.') > most_dots) throw config::LimitError(0, "it holds more than 4,000 dots");
  const toml::parse_result parsed = toml::parse(text);
  if (!parsed) throw config::InputError(static_cast<int>(parsed.error().source().begin.line), "it is not valid TOML");
  settings.cap = parsed["project_doc_max_bytes"].value<std::size_t>();
  if (const toml::array* names = parsed["project_doc_fallback_filenames"].as_array()) {
    for (const toml::node& name : *names) settings.more_names.push_back(name.value_or(std::string()));
  }
}

struct SettingsFile {
  std::string_view agent;
  std::string_view path;
  void (*read)(const std::string& text, AgentSettings& settings);
};

constexpr SettingsFile agent_settings_files[] = {
    {"claude", ".claude/settings.json", read_claude_settings},
    {"codex", ".codex/config.toml", read_codex_settings},
    {"gemini", ".gemini/settings.json", read_gemini_settings},
};

}  // namespace

AgentSettings read_agent_settings(FileLookup& source, std::string_view agent) {
  const auto* file = std::ranges::find(agent_settings_files, agent, &SettingsFile::agent);
  if (file == std::end(agent_settings_files)) return {};
  const auto destination = follow(source, file->path);
  if (destination.kind != Destination::Kind::file) return {};
  AgentSettings settings{file->path};
  const auto unused = [&](int line, const Error& error) {
    return AgentSettings{.problem = Diagnostic{
                             {destination.entry.path, line, line},
                             "bad_setting",
                             Level::warning,
                             fmt::format("rcg does not use this file to tell what the agent loads: {}", error.what())}};
  };
  try {
    const auto bytes = source.read(destination.entry);
    config::require_modest_size(bytes.size());
    file->read(config::decode_text(bytes), settings);
    if (settings.more_names.size() > most_names) throw Error("it names more than 1,000 files");
  } catch (const config::InputError& error) {
    return unused(error.line(), error);
  } catch (const Error& error) {
    return unused(0, error);
  }
  return settings;
}

}  // namespace rcg::formats
