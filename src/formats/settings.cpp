#include <fmt/format.h>

#include "formats/gathering.hpp"
#include "formats/links.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/formats/agents.hpp"

namespace rcg::formats {
namespace {

std::optional<std::string> read_if_present(FileLookup& source, std::string_view path) {
  const auto destination = follow(source, path);
  if (destination.kind == Destination::Kind::file) return source.read(destination.entry);
  if (destination.links.empty() || destination.links.front().path != path) return std::nullopt;
  throw config::SettingsError(fmt::format("{}: this symlink {}", path, describe_dead_end(destination)));
}

void name_agents(config::Config& config) {
  try {
    for (std::string& agent : config.agents) agent = agent_named(agent);
  } catch (const Error& error) {
    throw config::SettingsError(fmt::format("{}:{}: {}", config.file, config.agents_line, error.what()));
  }
  sort_unique(config.agents);
}

}  // namespace

void read_accepted(FileLookup& source, config::Policy& policy) {
  bool found = false;
  for (const auto path : config::accepted_paths) {
    const auto bytes = read_if_present(source, path);
    if (!bytes) continue;
    if (found) throw config::SettingsError(fmt::format("both {} and {} exist; keep one", policy.accepted_file, path));
    policy.accepted = config::parse_accepted(*bytes, path);
    policy.accepted_file = path;
    found = true;
  }
}

Settings read_settings(FileLookup& source) {
  Settings settings;
  bool configured = false;
  for (const auto path : config::config_paths) {
    const auto bytes = read_if_present(source, path);
    if (!bytes) continue;
    if (configured)
      throw config::SettingsError(fmt::format("both {} and {} exist; keep one", settings.config.file, path));
    settings.config = config::parse_config(*bytes, path);
    name_agents(settings.config);
    configured = true;
  }
  for (const auto path : config::glossary_paths) {
    try {
      if (const auto bytes = read_if_present(source, path)) config::parse_glossary(*bytes, path, settings.glossary);
    } catch (const Error& error) {
      // Outside .rcg, a glossary may well be another program's.
      if (path.starts_with(".rcg/")) throw;
      settings.diagnostics.push_back({{std::string(path)},
                                      "invalid_glossary",
                                      Level::warning,
                                      fmt::format("this glossary is not used: {}", error.what())});
    }
  }
  return settings;
}

}  // namespace rcg::formats
