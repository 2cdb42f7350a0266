#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rcg/graph/coverage.hpp"
#include "rcg/graph/impact.hpp"
#include "rcg/graph/plan.hpp"
#include "rcg/graph/rollup.hpp"
#include "rcg/policy/gate.hpp"

// The analyses over the graph.
namespace rcg::results {

// A vertex, as a report shows it.
struct GraphRule {
  std::string id;
  std::string name;
  std::string category;
  std::string text;
  Place place;
  std::vector<Place> copies;
};

// A vertex in a result is an index into its `rules`.
struct AnalysisBasis {
  std::vector<GraphRule> rules;
  std::vector<Diagnostic> diagnostics;
};

struct ImpactResult : AnalysisBasis {
  struct Origin {
    std::size_t vertex = 0;
    std::string_view change;  // "added", "removed", "changed", "moved" or "relinked"; empty unless from a range
  };

  std::string target;
  std::vector<Origin> origins;
  std::vector<graph::Affected> affected;
};

struct PlanResult : AnalysisBasis {
  graph::Plan plan;
  policy::Status status = policy::Status::pass;
};

struct CoverageResult : AnalysisBasis {
  std::string document;
  graph::Coverage coverage;
  double target = 0;
  policy::Status status = policy::Status::pass;
};

struct RollupResult : AnalysisBasis {
  graph::Rollup rollup;
  std::vector<graph::RuleResult> unmatched;
  graph::Tally tally;  // of all results, the unmatched too
};

using AnalysisResult = std::variant<ImpactResult, PlanResult, CoverageResult, RollupResult>;

}  // namespace rcg::results
