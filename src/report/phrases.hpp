#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/report/results.hpp"

// What the reports for people say, whatever their format. Nothing here is escaped yet.
namespace rcg::report {

// "1 rule", "2 rules"
std::string counted(std::size_t count, std::string_view noun);
// Rounded down, so that only a flawless corpus shows 1.000.
std::string score_text(double score);
std::string location_of(const Place& place);
std::string title_of(FindingType type);
std::string title_of_option(std::string option);
std::string describe(const diff::Change& change);
std::string copies_of(const Corpus& corpus, const Side& side, bool all);

struct Remark {
  std::string label;
  std::string text;
};

// Why the rules clash, where, how sure rcg is, and what to do.
std::vector<Remark> remarks_on(const Corpus& corpus, const Finding& finding);

// What follows the status.
std::string verdict_of(const CheckResult& result);
std::string verdict_of(const DiffResult& result);
std::string verdict_of(const ProposalResult& result);

std::string totals_of(const Assessment& assessment);
std::string totals_of(const DiffResult& result);
std::string totals_of(const IngestResult& result);
std::string formula_of(const detect::Score& score);

}  // namespace rcg::report
