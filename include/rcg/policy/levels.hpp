#pragma once

#include <optional>
#include <string_view>

#include "rcg/config/config.hpp"
#include "rcg/judge/judge.hpp"

// What a check's findings may do, as earned by measurement: data/levels.txt, which scripts/measure.py writes.
namespace rcg::policy {

enum class CheckLevel { lead, reported, blocking };

struct EarnedLevel {
  CheckLevel level = CheckLevel::lead;
  double outright_confidence = 0;  // the share of its outright findings that were not false
  double plain_confidence = 0;     // and of its others
};

inline constexpr std::string_view kUnearned = "Its check is too often wrong to report.";

// A check that is not measured gives leads.
EarnedLevel level_of(std::string_view check);

// Whether any of its findings block by themselves, given the thresholds in `config`. The passes that no measurement
// ranks have a level too.
CheckLevel level_under(const config::Config& config, const std::string& check);

double least_blocking_confidence();

// The ruling's finding with its severity, weight, confidence and gate; as a lead it has a `doubt`. Nothing if the judge
// found no disagreement.
std::optional<Finding> grade(const judge::Ruling& ruling, const config::Config& config);

}  // namespace rcg::policy
