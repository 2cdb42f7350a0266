#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/graph/graph.hpp"

// The results of running rules, which another program gives, laid over the graph.
namespace rcg::graph {

// The worst last.
enum class Outcome { skipped, pass, warn, error, fail };

std::string_view name_of(Outcome outcome);
// From 1 for "info" to 5 for "critical", or 0 for a word that is no severity. `word` is in lower case.
int gravity_of(std::string_view word);

struct RuleResult {
  std::string rule;  // as the results call it
  Outcome outcome = Outcome::pass;
  std::string severity;  // empty if unknown
  std::string message;
  int line = 0;
};

// Over any number of results.
struct Tally {
  std::map<Outcome, std::size_t> counts;
  Outcome outcome = Outcome::skipped;  // the worst
  std::string severity;                // the gravest, of those that neither passed nor were skipped

  void add(const RuleResult& result);
};

struct Cluster {
  struct Member {
    std::size_t vertex = 0;
    std::vector<RuleResult> results;
    Tally tally;
    std::vector<std::size_t> failed_dependencies;
  };
  struct Tie {
    Relation relation = Relation::depends_on;
    std::string label;  // what is shared

    auto operator<=>(const Tie&) const = default;
  };
  struct Conflict {
    Link link;
    std::optional<Outcome> from;  // nothing if that rule has no result
    std::optional<Outcome> to;
  };

  std::vector<Member> members;  // in dependency order
  std::vector<Tie> ties;
  std::vector<Conflict> conflicts;
  Tally tally;
};

struct Rollup {
  std::vector<Cluster> clusters;  // the gravest first
  std::vector<std::size_t> without_result;
  std::vector<Diagnostic> diagnostics;
};

// `results` are by vertex. Only the relations in `by` make clusters.
Rollup roll_up(const Graph& graph, const std::map<std::size_t, std::vector<RuleResult>>& results,
               const std::vector<Relation>& by);

}  // namespace rcg::graph
