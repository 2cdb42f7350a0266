#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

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
};

}  // namespace rcg::results
