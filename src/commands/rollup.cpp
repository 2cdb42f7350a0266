#include <fmt/format.h>

#include <algorithm>

#include "commands/arguments/named_file.hpp"
#include "commands/graph/assessed_graph.hpp"
#include "commands/graph/rule_results.hpp"
#include "rcg/commands/analysis.hpp"
#include "rcg/graph/finder.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

std::vector<graph::Relation> relations_named(const std::vector<std::string>& by) {
  using graph::Relation;
  const std::vector all{Relation::conflicts_with, Relation::depends_on, Relation::supersedes,
                        Relation::shares_corner_case, Relation::shares_entity};
  std::vector<std::string_view> known;
  known.reserve(all.size());
  for (const Relation relation : all) known.push_back(graph::name_of(relation));
  std::vector<Relation> relations;
  for (const std::string& list : by) {
    for (const std::string_view name : split(list, ',')) {
      const auto found = std::ranges::find(known, ascii_lower(trim(name)));
      if (found == known.end()) {
        throw Error(fmt::format("unknown relation '{}'; choose from {}", name, fmt::join(known, ", ")));
      }
      relations.push_back(all[static_cast<std::size_t>(found - known.begin())]);
    }
  }
  return by.empty() ? all : relations;
}

// A result that gives no severity takes its rule's.
void rate(graph::RuleResult& result, const Statement& rule, std::vector<Diagnostic>& diagnostics) {
  const std::string declared = ascii_lower(rule.declared->severity);
  if (!result.severity.empty() || declared.empty()) return;
  if (graph::gravity_of(declared) > 0) {
    result.severity = declared;
    return;
  }
  const Diagnostic unknown{
      rule.place, "unknown_severity", Level::warning,
      fmt::format("\"{}\" is no severity; use info, low, medium, high or critical", rule.declared->severity)};
  if (!contains(diagnostics, unknown)) diagnostics.push_back(unknown);
}

}  // namespace

results::RollupResult rollup(engine::Workspace& workspace, const engine::State& state,
                             const std::filesystem::path& results, const std::vector<std::string>& by) {
  const std::vector<graph::Relation> relations = relations_named(by);
  std::vector<graph::RuleResult> given = parse_named_file(results, parse_rule_results);
  const AssessedGraph subject(workspace.assess(state));
  const graph::Finder finder(subject.corpus(), subject.graph);

  results::RollupResult answer{subject.basis()};
  std::map<std::size_t, std::vector<graph::RuleResult>> by_vertex;
  for (graph::RuleResult& result : given) {
    std::vector<std::size_t> named = finder.by_id(result.rule);
    if (named.empty()) named = finder.by_place(result.rule);
    const std::vector<std::size_t> vertices = graph::vertices_of(subject.graph, named);
    if (vertices.size() == 1) {
      rate(result, subject.corpus().statements[named.front()], answer.diagnostics);
      by_vertex[vertices.front()].push_back(result);
    } else {
      answer.unmatched.push_back(result);
      answer.diagnostics.push_back({{results.string(), result.line, result.line},
                                    "unknown_rule",
                                    Level::warning,
                                    vertices.empty() ? fmt::format("\"{}\" is no rule's id", result.rule)
                                                     : fmt::format("\"{}\" names {} rules; give one's FILE:LINE",
                                                                   result.rule, vertices.size())});
    }
    answer.tally.add(result);
  }
  answer.rollup = graph::roll_up(subject.graph, by_vertex, relations);
  answer.diagnostics.insert(answer.diagnostics.end(), answer.rollup.diagnostics.begin(),
                            answer.rollup.diagnostics.end());
  return answer;
}

}  // namespace rcg::commands
