#include "rcg/graph/rollup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>
#include <set>
#include <tuple>

#include "rcg/graph/plan.hpp"
#include "rcg/support/text.hpp"

namespace rcg::graph {
namespace {

// An entity that half a catalogue names would make one cluster of it all.
constexpr std::size_t kMostTiedByEntity = 10;

class Clusterer {
 public:
  Clusterer(const Graph& graph, const std::map<std::size_t, std::vector<RuleResult>>& results)
      : graph_(graph), results_(results), parent_(graph.vertices.size()) {
    std::iota(parent_.begin(), parent_.end(), 0);
    for (const auto& [vertex, its] : results) {
      for (const RuleResult& result : its) tallies_[vertex].add(result);
    }
  }

  Rollup by(const std::vector<Relation>& relations) && {
    for (const Link& link : graph_.links) {
      // A chain of dependencies holds even where a rule in it was not run.
      const bool ties = link.relation == Relation::depends_on || (has_result(link.from) && has_result(link.to));
      if (ties && contains(relations, link.relation)) tie({link.from, link.to}, {link.relation});
    }
    if (contains(relations, Relation::shares_corner_case))
      tie_sharers(Relation::shares_corner_case, graph_.by_corner_case);
    if (contains(relations, Relation::shares_entity)) tie_sharers(Relation::shares_entity, graph_.by_entity);

    add_members();
    add_ties();
    add_conflicts();
    std::ranges::stable_sort(out_.clusters, std::greater{}, [](const Cluster& cluster) {
      return std::tuple(gravity_of(cluster.tally.severity), cluster.tally.outcome, !cluster.conflicts.empty());
    });
    return std::move(out_);
  }

 private:
  bool has_result(std::size_t vertex) const { return results_.contains(vertex); }

  std::optional<Outcome> outcome_of(std::size_t vertex) const {
    return has_result(vertex) ? std::optional(tallies_.at(vertex).outcome) : std::nullopt;
  }

  std::size_t root_of(std::size_t vertex) {
    while (parent_[vertex] != vertex) vertex = parent_[vertex] = parent_[parent_[vertex]];
    return vertex;
  }

  Cluster& cluster_of(std::size_t vertex) {
    const auto [known, is_new] = cluster_at_root_.try_emplace(root_of(vertex), out_.clusters.size());
    if (is_new) out_.clusters.emplace_back();
    return out_.clusters[known->second];
  }

  void tie(const std::vector<std::size_t>& vertices, Cluster::Tie why) {
    for (const std::size_t vertex : vertices) parent_[root_of(vertex)] = root_of(vertices.front());
    ties_.emplace(std::move(why), vertices.front());
  }

  void tie_sharers(Relation relation, const Sharing& sharing) {
    for (const auto& [label, vertices] : sharing) {
      std::vector<std::size_t> run;
      std::ranges::copy_if(vertices, std::back_inserter(run), [&](std::size_t vertex) { return has_result(vertex); });
      if (relation == Relation::shares_entity && run.size() > kMostTiedByEntity) {
        out_.diagnostics.push_back(
            {{},
             "widely_shared",
             Level::note,
             fmt::format("{} rules share \"{}\", too many to make a cluster", run.size(), label)});
      } else if (run.size() > 1) {
        tie(run, {relation, label});
      }
    }
  }

  void add_members() {
    const Plan order = plan(graph_);
    for (const std::size_t vertex : order.order()) {
      if (!has_result(vertex)) {
        out_.without_result.push_back(vertex);
        continue;
      }
      Cluster::Member member{vertex, results_.at(vertex), tallies_.at(vertex)};
      std::ranges::copy_if(order.dependencies[vertex], std::back_inserter(member.failed_dependencies),
                           [&](std::size_t need) { return outcome_of(need) >= Outcome::error; });
      Cluster& cluster = cluster_of(vertex);
      for (const RuleResult& result : member.results) cluster.tally.add(result);
      cluster.members.push_back(std::move(member));
    }
    for (const Cycle& cycle : order.cycles) {
      out_.diagnostics.push_back({graph_.vertices[cycle.path.front()].place, "dependency_cycle", Level::warning,
                                  "this rule depends on itself, so the order is partial; `rcg plan` shows the cycle"});
    }
  }

  void add_ties() {
    for (const auto& [why, vertex] : ties_) {
      if (!cluster_at_root_.contains(root_of(vertex))) continue;
      Cluster& cluster = cluster_of(vertex);
      const bool is_new = cluster.ties.empty() || cluster.ties.back() != why;
      if (cluster.members.size() > 1 && is_new) cluster.ties.push_back(why);
    }
  }

  // A conflict casts doubt on a result whether or not the other rule was run, or is in the same cluster.
  void add_conflicts() {
    for (const Link& link : graph_.links) {
      if (link.relation != Relation::conflicts_with) continue;
      const Cluster::Conflict conflict{link, outcome_of(link.from), outcome_of(link.to)};
      const bool together = conflict.from && root_of(link.from) == root_of(link.to);
      if (conflict.from) cluster_of(link.from).conflicts.push_back(conflict);
      if (conflict.to && !together) cluster_of(link.to).conflicts.push_back(conflict);
    }
  }

  const Graph& graph_;
  const std::map<std::size_t, std::vector<RuleResult>>& results_;
  std::map<std::size_t, Tally> tallies_;
  std::vector<std::size_t> parent_;
  std::set<std::pair<Cluster::Tie, std::size_t>> ties_;  // each with a vertex that it ties
  std::map<std::size_t, std::size_t> cluster_at_root_;
  Rollup out_;
};

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr std::array kNames{"skipped", "pass", "warn", "error", "fail"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

int gravity_of(std::string_view word) {
  using Grade = std::pair<std::string_view, int>;
  constexpr std::array kGrades{Grade{"info", 1},   Grade{"note", 1},     Grade{"low", 2},      Grade{"minor", 2},
                               Grade{"medium", 3}, Grade{"moderate", 3}, Grade{"warning", 3},  Grade{"high", 4},
                               Grade{"major", 4},  Grade{"error", 4},    Grade{"critical", 5}, Grade{"blocker", 5}};
  const auto* const grade = std::ranges::find(kGrades, word, &Grade::first);
  return grade == kGrades.end() ? 0 : grade->second;
}

void Tally::add(const RuleResult& result) {
  ++counts[result.outcome];
  outcome = std::max(outcome, result.outcome);
  if (result.outcome > Outcome::pass && gravity_of(result.severity) > gravity_of(severity)) severity = result.severity;
}

Rollup roll_up(const Graph& graph, const std::map<std::size_t, std::vector<RuleResult>>& results,
               const std::vector<Relation>& by) {
  return Clusterer(graph, results).by(by);
}

}  // namespace rcg::graph
