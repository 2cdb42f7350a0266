#include "report/provenance.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>

#include "report/phrases.hpp"

namespace rcg::report {

std::string date_of(const results::CommitLine& commit) {
  return fmt::format("{:%F}", fmt::gmtime(static_cast<std::time_t>(commit.time)));
}

std::int64_t age_in_days(const results::CommitLine& commit, const results::CommitLine& newest) {
  constexpr std::int64_t kSecondsInADay = 86'400;
  return commit.id.empty() ? 0 : std::max<std::int64_t>(0, newest.time - commit.time) / kSecondsInADay;
}

std::string age_of(const results::CommitLine& commit, const results::CommitLine& newest) {
  const auto days = static_cast<std::size_t>(age_in_days(commit, newest));
  if (days == 0) return "under a day";
  if (days < 61) return counted(days, "day");
  return days < 730 ? counted(days * 12 / 365, "month") : counted(days / 365, "year");
}

const results::CommitLine& last_worded(const results::BlameResult::Lineage& rule) {
  const auto change = std::ranges::find(rule.events, "changed", &results::BlameResult::Event::kind);
  return (change == rule.events.end() ? rule.events.back() : *change).commit;
}

std::string describe(const results::ReaderVerdict& verdict) {
  return fmt::format("{} by {}{}: {}",
                     verdict.is_dismissal ? "dismissed"
                     : verdict.is_sure    ? "judged a conflict"
                                          : "suspected of conflict",
                     verdict.reader, verdict.is_due ? ", before a side changed" : "", verdict.why);
}

}  // namespace rcg::report
