#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "rcg/diff/diff.hpp"
#include "rcg/model/snapshot.hpp"
#include "rcg/policy/assessment.hpp"
#include "rcg/policy/gate.hpp"
#include "rcg/policy/loosening.hpp"
#include "rcg/policy/spread.hpp"
#include "rcg/related/related.hpp"

// What the use cases answer, before it has a format.
namespace rcg::results {

struct CheckResult {
  policy::Assessment subject;
  bool under_min_score = false;
  policy::Status status = policy::Status::pass;
  bool with_leads = false;
  std::size_t unread = 0;  // statements that no reader has covered
};

struct DiffResult {
  policy::Assessment base;
  policy::Assessment head;
  diff::Diff diff;
  policy::Spread spread;                // of those that are introduced for reaching further
  double score_delta = 0;               // less what accepting findings added
  std::vector<Diagnostic> diagnostics;  // those that the change brings, and remarks on the comparison
  policy::Status status = policy::Status::pass;
  std::vector<policy::Loosening> loosenings;
  bool policy_from_base = false;  // and so the loosenings were not honoured
  std::vector<related::Entry> related;
  std::size_t unread = 0;  // of the statements that the change brings
  std::string allowed_by;  // with `policy_from_base`: the maintainer by whose word the change's acceptances count
  // The reasons of the change's own acceptances that do not count for lack of that, by finding id.
  std::map<std::string, std::string> awaiting_allowance;
};

struct RulesResult {
  policy::Assessment subject;
  bool with_statements = false;  // also list those that are no rules
};

struct ScoreResult {
  policy::Assessment subject;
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
  std::vector<Diagnostic> diagnostics;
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

  policy::Assessment subject;  // with the proposal
  double score_before = 1;
  std::vector<Side> rules;  // of the proposal, with the places that say the same already
  std::vector<Objection> objections;
  std::vector<related::Entry> related;
  std::vector<Diagnostic> diagnostics;
  policy::Status status = policy::Status::pass;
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

}  // namespace rcg::results
