#pragma once

#include <map>
#include <optional>
#include <string>

#include "commands/agent/site.hpp"
#include "rcg/engine/corpus_paths.hpp"

namespace rcg::commands {

// Which files on disk bear on the rules, so that a call about any other need open neither the repository nor the store.
struct RuleSurvey {
  engine::CorpusPaths paths;
  std::map<std::string, std::string> stamps;  // by path; each changes whenever its file does, or comes or goes
  std::string listing;                        // a hash of the last list of all paths in which none was new to it

  // Equal for two surveys between which no such file changed.
  std::string digest() const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(paths.paths, paths.folders, paths.included.globs, stamps, listing);
  }
};

bool is_surveyed(const AgentSite& site);
// The last one, if no file in it has changed. To see new files too takes a run of git that searches the work tree.
RuleSurvey current_survey(const AgentSite& site, bool looks_for_new_files);

}  // namespace rcg::commands
