#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "rcg/explain/costs.hpp"
#include "rcg/explain/explain.hpp"
#include "rcg/policy/assessment.hpp"

// What applies, and what wins.
namespace rcg::results {

struct ExplainResult {
  policy::Assessment subject;
  explain::Explanation explanation;                  // its indices are into the subject's corpus
  std::vector<Diagnostic> diagnostics;               // those that bear on what is loaded
  std::map<std::string, std::size_t> always_loaded;  // by agent, the bytes that it loads for every task
  std::string precedence;                            // what the agent's vendor says about which file wins
  std::vector<explain::AgentCosts> costs;            // for the target
  std::vector<Diagnostic> stale;                     // statements in what is loaded that the repository disproves
};

struct AgentsResult {
  struct Unloaded {
    std::string file;
    std::string why;
  };

  explain::Work work;
  std::string corpus_tree;
  std::vector<explain::AgentCosts> agents;
  std::vector<Unloaded> unloaded;       // by any of `agents`, for any path
  std::vector<Diagnostic> diagnostics;  // on loading, where `unloaded` and the cuts do not say as much
};

}  // namespace rcg::results
