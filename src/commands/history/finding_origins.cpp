#include "commands/history/finding_origins.hpp"

#include "commands/history/lineage.hpp"
#include "rcg/policy/acceptance.hpp"

namespace rcg::commands {

Timeline::Assessed with_all_findings(policy::Assessment assessment) {
  policy::reopen(assessment, [](const policy::AcceptedFinding&) { return true; });
  return std::make_shared<policy::Assessment>(std::move(assessment));
}

std::map<std::string, std::size_t> origins_of(engine::Workspace& workspace, const policy::Assessment& subject,
                                              const results::LogResult& history) {
  std::map<std::string, std::size_t> origins;
  for (std::size_t i = 0; i < history.entries.size(); ++i) {
    for (const results::FindingBrief& finding : history.entries[i].effect.introduced) origins[finding.id] = i;
  }
  // The log does not name a finding that was reworded since, or that a reader found later.
  Timeline::Assessed state = with_all_findings(subject);
  std::map<std::string, std::size_t> followed;  // each with its index in `state`
  for (std::size_t i = 0; i < state->snapshot.findings.size(); ++i) {
    const Finding& finding = state->snapshot.findings[i];
    if (finding.severity > Severity::info && !origins.contains(finding.id)) followed[finding.id] = i;
  }
  Timeline timeline(workspace);
  for (std::size_t entry = history.entries.size(); entry-- > 0 && !followed.empty();) {
    const std::string& id = history.entries[entry].commit.id;
    const std::vector<std::string> parents =
        id.empty() ? std::vector<std::string>{"HEAD"} : timeline.commit(id).parents;
    const Timeline::Assessed before = parents.empty()
                                          ? std::make_shared<policy::Assessment>()
                                          : with_all_findings(*timeline.at(timeline.commit(parents.front()), *state));
    const diff::Diff diff = diff::compare(before->snapshot, state->snapshot);
    const Lineage lineage{before->snapshot, state->snapshot, diff};
    for (const auto& [finding, index] : std::exchange(followed, {})) {
      if (const auto origin = lineage.of_finding(index)) {
        followed[finding] = origin->index;
      } else {
        origins[finding] = entry;
      }
    }
    state = before;
  }
  return origins;
}

}  // namespace rcg::commands
