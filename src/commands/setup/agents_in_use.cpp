#include <algorithm>

#include "commands/setup/hosts.hpp"
#include "rcg/commands/init.hpp"
#include "rcg/formats/agent_signs.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/process/process.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

AgentInUse agent_shown_by(std::string_view name, std::string sign) {
  const auto* const host = std::ranges::find(kHookHosts, name, &HookHost::name);
  return {std::string(name), std::move(sign), host == kHookHosts.end() ? "" : std::string(host->file)};
}

void add_once(std::vector<AgentInUse>& agents, std::string_view name, const std::string& sign) {
  if (std::ranges::count(agents, name, &AgentInUse::name) == 0) agents.push_back(agent_shown_by(name, sign));
}

}  // namespace

std::vector<AgentInUse> agents_named(const std::vector<std::string>& names, const std::string& sign) {
  std::vector<AgentInUse> agents;
  for (const std::string& name : names) add_once(agents, formats::agent_named(name), sign);
  return agents;
}

std::vector<AgentInUse> agents_in_use(const Repository& repository, const policy::Assessment& today) {
  const config::Config& config = today.policy.config;
  if (!config.agents.empty()) return agents_named(config.agents, config.file);
  std::vector<AgentInUse> agents;
  std::error_code unreadable;
  for (const HookHost& host : kHookHosts) {
    for (const std::string_view folder : split_words(host.folders)) {
      if (exists(repository.location().work_tree / folder, unreadable))
        add_once(agents, host.name, std::string(folder));
    }
  }
  for (const RuleFile& file : today.snapshot.corpus.files) {
    std::vector<std::string> paths = file.aliases;
    paths.push_back(file.path);
    for (const std::string& path : paths) {
      for (const std::string_view name : formats::agents_shown_by(path)) add_once(agents, name, path);
    }
  }
  // Nearly every agent reads AGENTS.md, so it tells little.
  const bool knows_little =
      std::ranges::all_of(agents, [](const AgentInUse& agent) { return agent.sign.ends_with("AGENTS.md"); });
  const std::optional<std::string> home = knows_little ? env_value("HOME") : std::nullopt;
  for (const HookHost& host : kHookHosts) {
    if (home && is_directory(std::filesystem::path(*home) / host.home, unreadable))
      add_once(agents, host.name, "~/" + std::string(host.home));
  }
  std::ranges::sort(agents, {}, &AgentInUse::name);
  return agents;
}

}  // namespace rcg::commands
