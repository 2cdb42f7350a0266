#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/loader.hpp"

namespace rcg::formats {

// An agent's size cap, over the files of one corpus.
class CapOnFiles {
 public:
  CapOnFiles(const Profile& profile, const AgentSettings& settings, const std::vector<RuleFile>& files);

  bool holds_for(const Load& load) const;
  std::size_t limit() const { return settings_.cap.value_or(profile_.cap.limit); }
  // By the files in the folders above.
  std::size_t spent_before(const Load& load) const;
  // The start of `text`, the file that `load` leads to, for which there is room.
  std::string_view part_kept(const Load& load, std::string_view text) const;

 private:
  const Profile& profile_;
  const AgentSettings& settings_;
  std::map<std::string, std::size_t> bytes_by_folder_;  // if the files of a chain share the cap
};

// Sets `cut_at` of the loads that an agent's cap cuts. For the agents in use it reports those, and the size of what
// they always load if that is large or `is_asked`.
void apply_size_caps(FileLookup& source, Loader& loader, bool is_asked, std::vector<RuleFile>& files,
                     std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::formats
