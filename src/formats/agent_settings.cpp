#include "formats/agent_settings.hpp"

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <nlohmann/json.hpp>

#include "formats/links.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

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
  }
}

void read_gemini_settings(const std::string& text, AgentSettings& settings) {
  settings.more_names = json_strings(text, "/context/fileName");
}

void read_codex_settings(const std::string& text, AgentSettings& settings) {
  const toml::parse_result parsed = toml::parse(text);
  if (!parsed) return;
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

AgentSettings read_agent_settings(Source& source, std::string_view agent) {
  const auto* file = std::ranges::find(agent_settings_files, agent, &SettingsFile::agent);
  if (file == std::end(agent_settings_files)) return {};
  const auto destination = follow(source, file->path);
  if (destination.kind != Destination::Kind::file) return {};
  AgentSettings settings{file->path};
  try {
    file->read(source.read(destination.entry), settings);
  } catch (const Error&) {
    return {};
  }
  return settings;
}

}  // namespace rcg::formats
