#pragma once

#include <cstdint>
#include <string>

#include "rcg/results/history.hpp"
#include "rcg/results/provenance.hpp"

// The words for ages and verdicts. Ages count up to the newest commit, not to the clock, so that a report is the same
// whenever it is made.
namespace rcg::report {

// In UTC: "2026-03-01"
std::string date_of(const results::CommitLine& commit);
// What is not committed yet has none.
std::int64_t age_in_days(const results::CommitLine& commit, const results::CommitLine& newest);
// "7 months"
std::string age_of(const results::CommitLine& commit, const results::CommitLine& newest);

// The commit that gave the rule its present words.
const results::CommitLine& last_worded(const results::BlameResult::Lineage& rule);

// "dismissed by NAME: WHY"
std::string describe(const results::ReaderVerdict& verdict);

}  // namespace rcg::report
