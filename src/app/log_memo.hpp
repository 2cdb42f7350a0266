#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "app/timeline.hpp"
#include "rcg/store/store.hpp"

namespace rcg::app {

// What earlier runs of `rcg log` found for each commit, so that a later one compares no trees for it.
class LogMemo {
 public:
  // Nothing for a commit that leaves the rules alone.
  using Outcome = std::optional<report::LogResult::Entry>;

  LogMemo(Workspace& workspace, Timeline& timeline, bool first_parent);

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

}  // namespace rcg::app
