#include "rcg/graph/plan.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>

#include "rcg/support/text.hpp"

namespace rcg::graph {
namespace {

using Vertices = std::vector<std::size_t>;

// Tarjan's algorithm, with a stack of its own because a chain of dependencies can be any length. A component comes
// after all that it leads to.
std::vector<Vertices> strong_components(const std::vector<Vertices>& edges) {
  constexpr std::size_t kUnseen = 0;
  constexpr std::size_t kDone = SIZE_MAX;
  struct Visit {
    std::size_t vertex;
    std::size_t number;
    std::size_t open_before;
    std::size_t next_edge = 0;
  };
  std::vector<Vertices> components;
  Vertices low(edges.size(), kUnseen);
  Vertices open;
  std::vector<Visit> visits;
  std::size_t count = 0;
  const auto enter = [&](std::size_t vertex) {
    low[vertex] = ++count;
    visits.push_back({vertex, count, open.size()});
    open.push_back(vertex);
  };
  for (std::size_t root = 0; root < edges.size(); ++root) {
    if (low[root] == kUnseen) enter(root);
    while (!visits.empty()) {
      Visit& visit = visits.back();
      if (visit.next_edge < edges[visit.vertex].size()) {
        const std::size_t next = edges[visit.vertex][visit.next_edge];
        if (low[next] == kUnseen) {
          enter(next);
        } else {
          low[visit.vertex] = std::min(low[visit.vertex], low[next]);
          ++visit.next_edge;
        }
        continue;
      }
      if (low[visit.vertex] == visit.number) {
        Vertices& component =
            components.emplace_back(open.begin() + static_cast<std::ptrdiff_t>(visit.open_before), open.end());
        open.resize(visit.open_before);
        for (const std::size_t member : component) low[member] = kDone;
        std::ranges::sort(component);
      }
      visits.pop_back();
    }
  }
  return components;
}

Vertices shortest_round(const Vertices& component, const std::vector<Vertices>& edges) {
  const std::size_t start = component.front();
  std::map<std::size_t, std::size_t> came_from;
  for (std::deque queue{start}; !came_from.contains(start); queue.pop_front()) {
    for (const std::size_t next : edges[queue.front()]) {
      if (std::ranges::binary_search(component, next) && came_from.emplace(next, queue.front()).second) {
        queue.push_back(next);
      }
    }
  }
  Vertices round{came_from.at(start)};
  while (round.back() != start) round.push_back(came_from.at(round.back()));
  std::ranges::reverse(round);
  return round;
}

std::vector<SharedEntity> shared_entities(const Graph& graph) {
  std::vector<SharedEntity> shared;
  for (const auto& [label, vertices] : graph.by_entity) {
    if (vertices.size() > 1) shared.push_back({label, vertices});
  }
  std::ranges::stable_sort(shared, std::greater{}, [](const SharedEntity& entity) { return entity.vertices.size(); });
  return shared;
}

}  // namespace

std::vector<std::size_t> Plan::order() const {
  Vertices all;
  for (const Vertices& stage : stages) all.insert(all.end(), stage.begin(), stage.end());
  all.insert(all.end(), blocked.begin(), blocked.end());
  return all;
}

Plan plan(const Graph& graph) {
  constexpr std::size_t kBlocked = SIZE_MAX;
  Plan plan{.shared = shared_entities(graph), .dependencies = std::vector<Vertices>(graph.vertices.size())};
  for (const Link& link : graph.links) {
    if (link.relation == Relation::depends_on) plan.dependencies[link.from].push_back(link.to);
  }
  Vertices stage_of(graph.vertices.size(), kBlocked);
  for (const Vertices& component : strong_components(plan.dependencies)) {
    const std::size_t first = component.front();
    const Vertices& needs = plan.dependencies[first];
    if (component.size() > 1 || contains(needs, first)) {
      plan.cycles.push_back({component, shortest_round(component, plan.dependencies)});
    }
    if (std::ranges::any_of(needs, [&](std::size_t need) { return stage_of[need] == kBlocked; })) {
      plan.blocked.insert(plan.blocked.end(), component.begin(), component.end());
      continue;
    }
    stage_of[first] = 0;
    for (const std::size_t need : needs) stage_of[first] = std::max(stage_of[first], stage_of[need] + 1);
    plan.stages.resize(std::max(plan.stages.size(), stage_of[first] + 1));
    plan.stages[stage_of[first]].push_back(first);
  }
  for (Vertices& stage : plan.stages) std::ranges::sort(stage);
  return plan;
}

}  // namespace rcg::graph
