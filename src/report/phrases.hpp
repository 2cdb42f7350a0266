#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/location.hpp"
#include "rcg/report/report.hpp"
#include "rcg/results/score_text.hpp"

// What the reports for people say, whatever their format. Nothing here is escaped yet.
namespace rcg::report {

// "1 rule", "2 rules"
std::string counted(std::size_t count, std::string_view noun);
// "12,345"
std::string with_commas(std::size_t number);
// "a, b and 3 more"
std::string listed(std::vector<std::string> names, std::size_t limit, const Options& options);
// "add_exception" is "add exception".
std::string in_words(std::string_view name);
std::string title_of(FindingType type);
// The modality, which alone would label "never ask" a MUST.
std::string stance_of(const Statement& rule);
std::string describe(const diff::Change& change);
std::string describe(const Reach& reach);
std::string milder_form(const Finding& finding);
std::string also_at(std::vector<std::string> places, const Options& options);
std::string copies_of(const Corpus& corpus, const Side& side, const Options& options);
std::string stance_and_copies_of(const Corpus& corpus, const Side& side, const Options& options);

struct Remark {
  std::string label;
  std::string text;
  bool is_small_print = false;
};

// Why the rules clash, where, and how sure rcg is.
std::vector<Remark> remarks_on(const Corpus& corpus, const Finding& finding);

// For findings that share a rule. The first decides the advice.
Remark next_step_for(const std::vector<const Finding*>& findings);

// What follows a policy change's description: whether it counts. Empty unless the policy is the base's.
std::string fate_of(const results::DiffResult& result, const policy::Loosening& loosening);
// How an intended conflict gets past a gate that takes its policy from the base. Empty if none is stopped.
std::string way_to_allowance(const results::DiffResult& result);

// What follows the status.
std::string verdict_of(const results::CheckResult& result);
std::string verdict_of(const results::DiffResult& result);
std::string verdict_of(const results::ProposalResult& result);

// Empty for none.
std::string unread_of(std::size_t count, std::string_view noun);

std::string totals_of(const policy::Assessment& assessment);
std::string totals_of(const results::DiffResult& result);
std::string totals_of(const results::IngestResult& result);
std::string formula_of(const policy::Score& score);

}  // namespace rcg::report
