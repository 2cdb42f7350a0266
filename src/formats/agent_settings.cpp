#include "formats/agent_settings.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "formats/links.hpp"
#include "formats/toml.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::formats {
namespace {

constexpr std::size_t most_names = 1000;

// The string, or the strings of the array, under the keys of `path`. The reader of permission lists reports bad JSON.
std::vector<config::Value> json_strings(const std::string& text, std::string_view path) {
  config::Value value;
  try {
    value = config::parse_yaml(text);
  } catch (const config::InputError&) {
    return {};
  }
  for (const auto key : split(path, '.')) {
    const auto member = std::ranges::find(value.items, key, &config::Value::key);
    if (member == value.items.end()) return {};
    value = config::Value(*member);
  }
  auto strings = value.kind == config::Value::Kind::list ? value.items : std::vector{value};
  std::erase_if(strings, [](const config::Value& item) { return item.kind != config::Value::Kind::scalar; });
  return strings;
}

// From the root; "" for an address, or a path that leaves the project or depends on the machine.
std::string project_path(std::string_view written) {
  const auto path = std::filesystem::path(written).lexically_normal().generic_string();
  const bool is_outside =
      path.starts_with('/') || path.starts_with("..") || path.find_first_of("~$:") != std::string::npos;
  return is_outside || path.size() > glob::longest_glob ? "" : path.substr(0, path.find_last_not_of('/') + 1);
}

// They are matched against absolute paths, so only those that start with "**" mean the same in every clone.
void read_claude_settings(const std::string& text, AgentSettings& settings) {
  for (const auto& item : json_strings(text, "claudeMdExcludes")) {
    if (!item.text.starts_with("**/")) continue;
    for (auto& pattern : glob::from_written(item.text)) settings.excluded.push_back(std::move(pattern));
    if (settings.excluded.size() > most_names) throw Error("`claudeMdExcludes` expands to more than 1,000 patterns");
  }
}

void read_gemini_settings(const std::string& text, AgentSettings& settings) {
  for (const auto& name : json_strings(text, "context.fileName")) settings.more_names.push_back(name.text);
  for (const auto& [key, format] :
       {std::pair{"adminPolicyPaths", "gemini-admin-policy"}, {"policyPaths", "gemini-policy"}}) {
    for (const auto& item : json_strings(text, key)) {
      const auto path = glob::escape(project_path(item.text));
      if (path.empty()) continue;
      const auto folder = path == "." ? "" : path;
      settings.more_files.push_back(
          {item.text, item.line, {path.ends_with(".toml") ? path : in_folder(folder, "*.toml")}, format});
    }
  }
}

void read_opencode_settings(const std::string& text, AgentSettings& settings) {
  std::size_t count = 0;
  for (const auto& item : json_strings(text, "instructions")) {
    const auto path = project_path(item.text);
    if (path.empty()) continue;
    count += settings.more_files.emplace_back(NamedFiles{item.text, item.line, glob::expand_braces(path)}).globs.size();
    if (count > most_names) throw Error("`instructions` expands to more than 1,000 patterns");
  }
}

void read_codex_settings(const std::string& text, AgentSettings& settings) {
  const toml::table parsed = parse_toml(text);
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
    {"opencode", "opencode.jsonc", read_opencode_settings},
    {"opencode", "opencode.json", read_opencode_settings},
    {"opencode", ".opencode/opencode.jsonc", read_opencode_settings},
    {"opencode", ".opencode/opencode.json", read_opencode_settings},
};

}  // namespace

AgentSettings read_agent_settings(FileLookup& source, std::string_view agent) {
  const auto* file = std::ranges::find_if(agent_settings_files, [&](const SettingsFile& each) {
    return each.agent == agent && follow(source, each.path).kind == Destination::Kind::file;
  });
  if (file == std::end(agent_settings_files)) return {};
  const auto destination = follow(source, file->path);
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
    if (settings.more_names.size() + settings.more_files.size() > most_names)
      throw Error("it names more than 1,000 files");
  } catch (const config::InputError& error) {
    return unused(error.line(), error);
  } catch (const Error& error) {
    return unused(0, error);
  }
  return settings;
}

}  // namespace rcg::formats
