#include "rcg/formats/agent_signs.hpp"

#include "formats/format.hpp"
#include "formats/profile.hpp"

namespace rcg::formats {

std::vector<std::string_view> agents_shown_by(std::string_view path) {
  std::vector<std::string_view> names;
  const std::optional<Location> location = locate(path);
  for (const Profile& profile : all_profiles()) {
    if (location && lists(profile.signs, location->where)) names.push_back(profile.agent.name);
  }
  return names;
}

}  // namespace rcg::formats
