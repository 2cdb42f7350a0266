#include "formats/profile.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rcg/config/input.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {

bool lists(std::string_view names, std::string_view name) {
  for (auto at = names.find(name); !name.empty() && at != std::string_view::npos; at = names.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || names[at - 1] == ' ') && (end == names.size() || names[end] == ' ')) return true;
  }
  return false;
}

bool is_called(const Profile& profile, std::string_view name) {
  const auto plain = [](std::string_view text) {
    auto key = config::plain_key(text);
    std::erase(key, '.');
    return key;
  };
  const auto is_meant = [&](std::string_view known) { return plain(known) == plain(name); };
  return is_meant(profile.agent.name) || std::ranges::any_of(split_words(profile.aliases), is_meant);
}

const Profile& profile_of(std::string_view name) {
  for (const Profile& profile : all_profiles()) {
    if (profile.agent.name == name) return profile;
  }
  for (const Profile& profile : all_profiles()) {
    if (is_called(profile, name)) return profile;
  }
  const std::vector<std::string> names = agent_names();
  if (const auto meant = config::nearest(name, {names.begin(), names.end()}); !meant.empty())
    throw Error(fmt::format("unknown agent '{}'; did you mean '{}'?", name, meant));
  throw Error(fmt::format("unknown agent '{}'; choose from {}", name, join(names, ", ")));
}

std::vector<std::string> agent_names() {
  std::vector<std::string> names;
  for (const Profile& profile : all_profiles()) names.emplace_back(profile.agent.name);
  return names;
}

std::string agent_named(std::string_view given) { return std::string(profile_of(given).agent.name); }

const Agent& describe_agent(std::string_view name) { return profile_of(name).agent; }

bool is_cut_off(const RuleFile& file, std::string_view agent, int line) {
  bool is_cut = false;
  for (const Load& load : file.loads) {
    if (load.agent != agent) continue;
    is_cut = !load.reaches(line);
    if (!is_cut) break;
  }
  return is_cut;
}

std::map<std::string, std::size_t> always_loaded_bytes(const std::vector<RuleFile>& files) {
  std::map<std::string, std::size_t> bytes;
  for (const RuleFile& file : files) {
    for (const std::string& agent : file.agents) {
      const auto is_always = [&](const Load& load) {
        return load.agent == agent && load.in_prompt && load.scope.activation == Activation::always;
      };
      if (file.mode.empty() && std::ranges::any_of(file.loads, is_always)) bytes[agent] += file.bytes;
    }
  }
  return bytes;
}

}  // namespace rcg::formats
