#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rcg/explain/explain.hpp"
#include "rcg/results/explain.hpp"
#include "rcg/results/history.hpp"
#include "rcg/results/results.hpp"

// All about one state of the corpus.
namespace rcg::results {

// The paths that the page can explain.
struct Targets {
  std::vector<std::string> explained;  // the first is empty, and means any file
  // Other files, each with an explained one that lies in the same scopes.
  std::map<std::string, std::size_t> alike;
};

struct AgentView {
  std::string name;  // empty: all agents' files together
  std::string title;
  std::string precedence;
  Corpus corpus;
  std::vector<explain::Explanation> explanations;  // one for each explained target
};

struct OverviewResult {
  std::string name;
  CheckResult check;
  // Along first parents. What is not committed yet is a last entry, without a commit id.
  std::optional<LogResult> history;
  CommitLine newest;                                     // that ages count up to
  std::map<std::string, CommitLine> origins;             // by finding
  std::map<std::pair<Place, int>, CommitLine> writings;  // by a statement's place and column, of its present words
  std::map<Diagnostic, std::size_t> stale_statements;    // which statement each stale one is
  std::vector<ReaderVerdict> verdicts;
  AgentsResult loading;
  Targets targets;
  std::vector<AgentView> agents;
};

}  // namespace rcg::results
