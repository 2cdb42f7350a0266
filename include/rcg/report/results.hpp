#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "rcg/detect/score.hpp"
#include "rcg/diff/diff.hpp"
#include "rcg/model/snapshot.hpp"

// What the use cases answer, before it has a format.
namespace rcg::report {

enum class Status { pass, warn, fail };

// One state of the corpus, analysed.
struct Assessment {
  std::string label;   // as the user would name it: "main", "work tree"
  std::string commit;  // empty unless it is one
  Snapshot snapshot;
  detect::Score score;
  double min_score = 0;  // what its configuration asks for
};

struct CheckResult {
  Assessment subject;
  bool under_min_score = false;
  Status status = Status::pass;
};

struct DiffResult {
  Assessment base;
  Assessment head;
  diff::Diff diff;
  std::vector<Diagnostic> diagnostics;  // those that the change brings, and remarks on the comparison
  Status status = Status::pass;
};

struct RulesResult {
  Assessment subject;
};

struct ScoreResult {
  Assessment subject;
};

struct IngestResult {
  struct Entry {
    std::string label;  // a commit's subject, or else the assessment's label
    std::string commit;
    std::string corpus_tree;
    double score = 1;
    std::size_t rule_count = 0;
    std::size_t finding_count = 0;
  };

  std::vector<Entry> entries;           // parents before their children
  std::vector<Diagnostic> diagnostics;  // of the last entry, and for each commit that could not be analysed
};

using Result = std::variant<CheckResult, DiffResult, RulesResult, ScoreResult, IngestResult>;

}  // namespace rcg::report
