#include "rcg/graph/impact.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace rcg::graph {
namespace {

class Spreader {
 public:
  explicit Spreader(const Graph& graph) : graph_(graph), steps_from_(graph.vertices.size()) {
    for (const Link& link : graph.links) {
      Step step{link.from, link.relation, false, link.detail, link.finding, link.accepted};
      steps_from_[link.to].push_back(step);
      if (link.relation == Relation::depends_on) continue;
      step.vertex = link.to;
      step.passive = link.relation == Relation::supersedes;
      steps_from_[link.from].push_back(step);
    }
  }

  std::vector<Affected> from(const std::vector<std::size_t>& origins) && {
    std::vector<Affected> start;
    start.reserve(origins.size());
    for (const std::size_t origin : origins) start.push_back({.origin = origin});
    reached_ = origins_ = {origins.begin(), origins.end()};

    const std::vector<Affected> direct = spread(start, Reach::direct);
    std::vector<Affected> all = direct;
    append(all, spread(direct, Reach::second_degree));
    append(all, distant_dependants(start));

    std::set<std::size_t> in_conflict;
    for (const auto* frontier : {&std::as_const(start), &direct}) append(all, conflicts(*frontier, in_conflict));
    return all;
  }

 private:
  static std::size_t end_of(const Affected& affected) {
    return affected.path.empty() ? affected.origin : affected.vertex();
  }

  static Affected extended(Affected affected, Step step, Reach reach) {
    affected.reach = reach;
    affected.path.push_back(std::move(step));
    return affected;
  }

  static void append(std::vector<Affected>& all, const std::vector<Affected>& more) {
    all.insert(all.end(), more.begin(), more.end());
  }

  // One step on from each of `frontier`. Of several ways to a vertex, the closest tie is kept.
  std::vector<Affected> spread(const std::vector<Affected>& frontier, Reach reach) {
    struct Way {
      const Affected* from;
      Step step;
      std::size_t sharers;
    };
    std::vector<Way> ways;
    for (const Affected& from : frontier) {
      const auto share = [&](Relation relation, const std::vector<std::string>& labels, const Sharing& sharing) {
        for (const std::string& label : labels) {
          if (!followed_.emplace(relation, label).second) continue;
          const std::vector<std::size_t>& sharers = sharing.at(label);
          for (const std::size_t other : sharers)
            ways.push_back({&from, {other, relation, false, label}, sharers.size()});
        }
      };
      for (const Step& step : steps_from_[end_of(from)]) {
        if (step.relation != Relation::conflicts_with) ways.push_back({&from, step, 0});
      }
      const Vertex& vertex = graph_.vertices[end_of(from)];
      share(Relation::shares_corner_case, vertex.corner_cases, graph_.by_corner_case);
      share(Relation::shares_entity, vertex.entities, graph_.by_entity);
    }
    std::ranges::stable_sort(ways, {}, [](const Way& way) { return std::tuple(way.step.relation, way.sharers); });
    std::vector<Affected> next;
    for (const Way& way : ways) {
      if (reached_.insert(way.step.vertex).second) next.push_back(extended(*way.from, way.step, reach));
    }
    return next;
  }

  // Unlike sharing, a dependency does not fade with distance.
  std::vector<Affected> distant_dependants(std::vector<Affected> frontier) const {
    std::set<std::size_t> seen;
    std::vector<Affected> distant;
    while (!frontier.empty()) {
      std::vector<Affected> next;
      for (const Affected& from : frontier) {
        for (const Step& step : steps_from_[end_of(from)]) {
          if (step.relation != Relation::depends_on || !seen.insert(step.vertex).second) continue;
          next.push_back(extended(from, step, Reach::further));
          if (!reached_.contains(step.vertex)) distant.push_back(next.back());
        }
      }
      frontier = std::move(next);
    }
    return distant;
  }

  std::vector<Affected> conflicts(const std::vector<Affected>& frontier, std::set<std::size_t>& listed) const {
    std::vector<Affected> found;
    for (const Affected& from : frontier) {
      for (const Step& step : steps_from_[end_of(from)]) {
        // The conflict of an origin is listed from its own side.
        const bool leads_back = !from.path.empty() && origins_.contains(step.vertex);
        if (step.relation != Relation::conflicts_with || leads_back || !listed.insert(step.vertex).second) continue;
        found.push_back(extended(from, step, Reach::conflict));
      }
    }
    return found;
  }

  const Graph& graph_;
  std::vector<std::vector<Step>> steps_from_;
  std::set<std::size_t> origins_;
  std::set<std::size_t> reached_;
  std::set<std::pair<Relation, std::string>> followed_;  // so that the work is linear in the number of sharers
};

}  // namespace

std::vector<Affected> impact(const Graph& graph, const std::vector<std::size_t>& origins) {
  return Spreader(graph).from(origins);
}

}  // namespace rcg::graph
