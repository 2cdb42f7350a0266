#include <algorithm>

#include "commands/setup/hosts.hpp"
#include "rcg/commands/init.hpp"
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
  const std::vector<RuleFile>& files = today.snapshot.corpus.files;
  std::error_code unreadable;
  for (const HookHost& host : kHookHosts) {
    for (const std::string_view sign : split_words(host.signs)) {
      const auto nested =
          std::ranges::find_if(files, [&](const RuleFile& file) { return contains(split(file.path, '/'), sign); });
      if (exists(repository.location().work_tree / sign, unreadable)) add_once(agents, host.name, std::string(sign));
      if (nested != files.end()) add_once(agents, host.name, nested->path);
    }
  }
  // Nearly every agent reads AGENTS.md, so it tells little.
  const std::optional<std::string> home = agents.empty() ? env_value("HOME") : std::nullopt;
  for (const HookHost& host : kHookHosts) {
    if (home && is_directory(std::filesystem::path(*home) / host.home, unreadable))
      add_once(agents, host.name, "~/" + std::string(host.home));
  }
  if (today.snapshot.corpus.file("AGENTS.md") != nullptr) add_once(agents, "codex", "AGENTS.md");
  for (const RuleFile& file : files) {
    // The other agents have no sign but a file that only they load.
    if (file.agents.size() == 1 && agent_shown_by(file.agents.front(), "").hook_file.empty())
      add_once(agents, file.agents.front(), file.path);
  }
  std::ranges::sort(agents, {}, &AgentInUse::name);
  return agents;
}

}  // namespace rcg::commands
