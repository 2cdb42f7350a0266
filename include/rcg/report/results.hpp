#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "rcg/config/policy.hpp"
#include "rcg/detect/score.hpp"
#include "rcg/diff/diff.hpp"
#include "rcg/model/snapshot.hpp"

// What the use cases answer, before it has a format.
namespace rcg::report {

enum class Status { pass, warn, fail };

// An entry of the list of accepted findings, or a comment in a rule file.
struct Consent {
  Place place;
  std::string reason;
  bool is_comment = false;
};

struct AcceptedFinding {
  Finding finding;                // as the analyser gave it; it neither blocks nor weighs
  std::vector<Consent> consents;  // never empty; entries before comments
};

// One state of the corpus, analysed.
struct Assessment {
  std::string label;   // as the user would name it: "main", "work tree"
  std::string commit;  // empty unless it is one
  Snapshot snapshot;   // its findings are the open ones
  detect::Score score;
  double min_score = 0;  // what its configuration asks for
  std::vector<AcceptedFinding> accepted;
  config::Policy policy;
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
  std::vector<config::Loosening> loosenings;
  bool policy_from_base = false;  // and so the loosenings were not honoured
};

struct RulesResult {
  Assessment subject;
  bool with_statements = false;  // also list those that are no rules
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

struct AcceptResult {
  std::string file;
  std::vector<config::Acceptance> added;
  std::vector<config::Acceptance> already;
  std::vector<config::Acceptance> pruned;
};

// One way out of a conflict.
struct Remedy {
  std::string option;  // a contract: add_exception, reword, reject, defer or update_other
  std::string advice;
  std::string wording;  // tried with the analyser; empty if there is none that works
};

struct ProposalResult {
  struct Objection {
    Finding finding;  // its side a is the proposal, unless an override's winner is the other rule
    std::vector<Remedy> remedies;
  };

  Assessment subject;  // with the proposal
  double score_before = 1;
  std::vector<Side> rules;  // of the proposal, with the places that say the same already
  std::vector<Objection> objections;
  std::vector<Diagnostic> diagnostics;
  Status status = Status::pass;
};

struct RecordEntry {
  std::string record;  // "CDR-001"
  std::string file;
  std::string finding;
  std::string option;  // once it is applied
};

struct RecordsResult {
  std::vector<RecordEntry> written;
  std::vector<RecordEntry> kept;
  std::size_t remaining = 0;  // open conflicts without a record
  std::vector<Diagnostic> diagnostics;
};

struct AppliedResult {
  std::string folder;
  std::string branch;  // empty if there was nothing to do
  std::string commit;
  std::vector<RecordEntry> applied;
  std::vector<Diagnostic> diagnostics;
};

using Result = std::variant<CheckResult, DiffResult, RulesResult, ScoreResult, IngestResult, AcceptResult,
                            ProposalResult, RecordsResult, AppliedResult>;

}  // namespace rcg::report
