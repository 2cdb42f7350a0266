#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "commands/history/timeline.hpp"
#include "rcg/store/store.hpp"

namespace rcg::commands {

// What earlier runs of `rcg log` found for each commit, so that a later one compares no trees for it.
class LogCache {
 public:
  // Nothing for a commit that leaves the rules alone.
  using Outcome = std::optional<results::LogResult::Entry>;

  LogCache(engine::Workspace& workspace, Timeline& timeline, bool first_parent);

  std::optional<Outcome> find(const Commit& commit);
  void put(const Commit& commit, const Outcome& outcome);
  void save();

 private:
  std::string step_of(const Commit& commit);

  store::Store& store_;
  Timeline& timeline_;
  std::optional<std::string> setting_;
  std::unordered_map<std::string, std::string> known_;
  std::vector<store::LogRow> fresh_;
};

}  // namespace rcg::commands
