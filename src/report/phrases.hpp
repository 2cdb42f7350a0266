#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/results/results.hpp"
#include "rcg/results/score_text.hpp"

// What the reports for people say, whatever their format. Nothing here is escaped yet.
namespace rcg::report {

// "1 rule", "2 rules"
std::string counted(std::size_t count, std::string_view noun);
std::string location_of(const Place& place);
std::string title_of(FindingType type);
std::string title_of_option(std::string option);
std::string describe(const diff::Change& change);
std::string describe(const Reach& reach);
std::string copies_of(const Corpus& corpus, const Side& side, bool all);

struct Remark {
  std::string label;
  std::string text;
};

// Why the rules clash, where, how sure rcg is, and what to do.
std::vector<Remark> remarks_on(const Corpus& corpus, const Finding& finding);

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
