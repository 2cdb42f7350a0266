#pragma once

#include <map>
#include <string>
#include <string_view>

#include "rcg/explain/classify.hpp"
#include "rcg/explain/explain.hpp"
#include "rcg/report/report.hpp"

// What applies, and what wins.
namespace rcg::report {

struct ExplainResult {
  Assessment subject;
  explain::Explanation explanation;                  // its indices are into the subject's corpus
  std::vector<Diagnostic> diagnostics;               // those that bear on what is loaded
  std::map<std::string, std::size_t> always_loaded;  // by agent, the bytes that it loads for every task
  std::string precedence;                            // what the agent's vendor says about which file wins
};

// `format` is "text", "json" or "markdown".
std::string render(const ExplainResult& result, std::string_view format, const Options& options = {});
std::string render(const explain::Classification& result, std::string_view format, const Options& options = {});

}  // namespace rcg::report
