#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "commands/graph/assessed_graph.hpp"
#include "commands/graph/change_impact.hpp"
#include "commands/history/range.hpp"
#include "rcg/commands/analysis.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/graph/finder.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

// A path as the shell completed it, and then as reports print it.
std::vector<std::string> readings_of(const engine::Workspace& workspace, const std::string& path) {
  std::error_code ignored;
  return {
      std::filesystem::proximate(std::filesystem::absolute(path), workspace.root_on_disk(), ignored).generic_string(),
      path};
}

// Nothing if `target` names neither a rule nor a rule file.
std::optional<std::vector<std::size_t>> rules_named(const engine::Workspace& workspace, const AssessedGraph& subject,
                                                    const std::string& target) {
  const graph::Finder finder(subject.corpus(), subject.graph);
  for (const std::string& place : readings_of(workspace, target)) {
    std::vector<std::size_t> found = finder.by_place(place);
    if (!found.empty() || finder.file(place) != nullptr) return found;
    if (finder.file(place.substr(0, place.rfind(':'))) != nullptr) {
      throw Error(fmt::format("there is no rule at {}; `rcg rules` lists them", target));
    }
  }
  std::vector<std::size_t> found = finder.by_id(target);
  if (found.empty()) return std::nullopt;
  std::set<std::string> ids;
  for (const std::size_t index : found) {
    const Statement& rule = subject.corpus().statements[index];
    if (rule.id.starts_with(ascii_lower(target))) ids.insert(rule.id);
  }
  if (ids.size() > 1)
    throw Error(fmt::format("'{}' starts the ids of several rules: {}", target, fmt::join(ids, ", ")));
  return found;
}

results::ImpactResult impact_of_rules(const AssessedGraph& subject, const std::vector<std::size_t>& named) {
  results::ImpactResult result{subject.basis()};
  // A rule with copies is shown at the place that was asked about.
  std::set<std::size_t> placed;
  for (const std::size_t rule : named) {
    const std::size_t vertex = subject.graph.vertex_of_rule[rule];
    if (!placed.insert(vertex).second) continue;
    results::GraphRule& shown = result.rules[vertex];
    const auto copy = std::ranges::find(shown.copies, subject.corpus().statements[rule].place);
    if (copy != shown.copies.end()) std::swap(shown.place, *copy);
    std::ranges::sort(shown.copies);
  }
  const std::vector<std::size_t> origins = graph::vertices_of(subject.graph, named);
  for (const std::size_t vertex : origins) result.origins.push_back({vertex});
  result.affected = graph::impact(subject.graph, origins);
  return result;
}

bool is_revision(const engine::Workspace& workspace, const std::string& text) {
  try {
    workspace.repository().resolve(text);
    return true;
  } catch (const Error&) {
    return false;
  }
}

results::ImpactResult impact_of_target(engine::Workspace& workspace, const engine::State& state,
                                       const std::string& target) {
  if (trim(target).empty()) throw Error("name a rule, a rule file or a range of commits");
  // No revision starts with a slash, so "../AGENTS.md" is a path.
  const bool is_range = parse_range(target) && !has_text(target, "../");
  if (!is_range) {
    const AssessedGraph subject(workspace.assess(state));
    if (const auto named = rules_named(workspace, subject, target)) return impact_of_rules(subject, *named);
    if (!is_revision(workspace, target)) {
      throw Error(fmt::format("'{}' is no rule's id, rule file or revision; `rcg rules` lists the rules", target));
    }
  }
  if (state.revision) throw Error("--rev goes with a rule or a file; a range names its own revisions");
  return impact_of(compare(workspace, {.range = target, .staged = state.staged}));
}

}  // namespace

results::ImpactResult impact(engine::Workspace& workspace, const engine::State& state, const std::string& target) {
  results::ImpactResult result = impact_of_target(workspace, state, target);
  result.target = target;
  return result;
}

}  // namespace rcg::commands
