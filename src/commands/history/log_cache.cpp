#include "commands/history/log_cache.hpp"

#include <nlohmann/json.hpp>

#include "rcg/support/hash.hpp"

namespace rcg {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, file, line, end_line)

namespace results {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FindingBrief, id, type, blocking, a, b)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CommitEffect, score, delta, rule_count, finding_count, introduced, resolved)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LogResult::Entry, effect, added, removed, changed, moved)

}  // namespace results

namespace commands {

LogCache::LogCache(engine::Workspace& workspace, Timeline& timeline, bool first_parent)
    : store_(workspace.store()), timeline_(timeline), setting_(workspace.settings_key()) {
  if (!setting_) return;
  *setting_ += first_parent ? " first-parent" : "";
  known_ = store_.find_log_rows(*setting_);
}

// A shallow boundary or a replaced commit gives one id other parents, or another tree.
std::string LogCache::step_of(const Commit& commit) {
  std::string trees = commit.id + commit.tree;
  for (const std::string& parent : commit.parents) trees += timeline_.commit(parent).tree;
  return content_hash(trees);
}

std::optional<LogCache::Outcome> LogCache::find(const Commit& commit) {
  const auto known = known_.find(step_of(commit));
  if (known == known_.end()) return std::nullopt;
  if (known->second.empty()) return Outcome();
  auto entry = nlohmann::json::from_cbor(known->second).get<results::LogResult::Entry>();
  entry.commit = line_of(commit);
  return entry;
}

void LogCache::put(const Commit& commit, const Outcome& outcome) {
  std::string data;
  if (outcome) nlohmann::json::to_cbor(*outcome, data);
  fresh_.push_back({step_of(commit), commit.id, std::move(data)});
}

void LogCache::save() {
  // A commit whose settings were invalid must say so on every run.
  if (!setting_ || fresh_.empty() || !timeline_.diagnostics().empty()) return;
  store_.put_log_rows(*setting_, std::move(fresh_));
}

}  // namespace commands
}  // namespace rcg
