#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "rcg/graph/impact.hpp"
#include "rcg/graph/plan.hpp"

namespace rcg::graph {
namespace {

constexpr std::size_t kSize = 9;
constexpr std::size_t kNever = 1000;

// Random dependencies, and the number of them from each vertex to each, by brute force.
struct Sample {
  explicit Sample(unsigned seed) {
    std::mt19937 random(seed);
    graph.vertices.resize(kSize);
    for (std::size_t links = random() % (2 * kSize); links > 0; --links) {
      const Link& link = graph.links.emplace_back(Link{.from = random() % kSize, .to = random() % kSize});
      steps[link.from][link.to] = 1;
    }
    for (std::size_t via = 0; via < kSize; ++via) {
      for (auto& from : steps) {
        for (std::size_t to = 0; to < kSize; ++to) from[to] = std::min(from[to], from[via] + steps[via][to]);
      }
    }
  }

  bool is_on_a_cycle(std::size_t vertex) const { return steps[vertex][vertex] < kNever; }

  Graph graph;
  std::vector<std::vector<std::size_t>> steps{kSize, std::vector(kSize, kNever)};
};

TEST(Plan, AgreesWithBruteForce) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    const Sample sample(seed);
    const Plan planned = plan(sample.graph);
    std::vector stage_of(kSize, kNever);
    for (std::size_t stage = 0; stage < planned.stages.size(); ++stage) {
      for (const std::size_t vertex : planned.stages[stage]) stage_of[vertex] = stage;
    }
    ASSERT_EQ(planned.order().size(), kSize);
    std::size_t on_cycles = 0;
    for (std::size_t vertex = 0; vertex < kSize; ++vertex) {
      bool blocked = false;
      std::size_t earliest = 0;
      for (std::size_t need = 0; need < kSize; ++need) {
        if (sample.steps[vertex][need] == kNever) continue;
        blocked |= sample.is_on_a_cycle(need);
        earliest = std::max(earliest, stage_of[need] + 1);
      }
      EXPECT_EQ(stage_of[vertex], blocked ? kNever : earliest);
      on_cycles += sample.is_on_a_cycle(vertex) ? 1 : 0;
    }
    for (const auto& [vertices, path] : planned.cycles) {
      on_cycles -= vertices.size();
      ASSERT_EQ(path.size(), sample.steps[path.front()][path.front()]);
      for (std::size_t i = 0; i < path.size(); ++i) EXPECT_EQ(sample.steps[path[i]][path[(i + 1) % path.size()]], 1);
    }
    EXPECT_EQ(on_cycles, 0);
  }
}

TEST(Plan, TakesAChainOfAnyLength) {
  constexpr std::size_t kLength = 100'000;
  Graph graph;
  graph.vertices.resize(kLength);
  for (std::size_t i = 1; i < kLength; ++i) graph.links.push_back({.from = i - 1, .to = i});
  EXPECT_EQ(plan(graph).stages.size(), kLength);
}

TEST(Impact, ReachesEachDependantOnceByAShortestPath) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    const Sample sample(seed);
    std::vector lengths(kSize, kNever);
    for (const Affected& affected : impact(sample.graph, {0})) {
      ASSERT_EQ(lengths[affected.vertex()], kNever);
      lengths[affected.vertex()] = affected.path.size();
      EXPECT_EQ(static_cast<std::size_t>(affected.reach), std::min<std::size_t>(affected.path.size(), 3) - 1);
    }
    for (std::size_t vertex = 0; vertex < kSize; ++vertex) {
      EXPECT_EQ(lengths[vertex], vertex == 0 ? kNever : sample.steps[vertex][0]);
    }
  }
}

}  // namespace
}  // namespace rcg::graph
