#include "rcg/review/coverage.hpp"

#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "review/sights.hpp"

namespace rcg::review {
namespace {

// Where a few statements have not met very many, reading the few is enough. Between like numbers, both are unread.
bool dwarfs(std::size_t many, std::size_t few) {
  constexpr std::size_t kSmallestCrowd = 20;
  constexpr std::size_t kRatio = 4;
  return many > kSmallestCrowd && many > kRatio * few;
}

std::string_view stem_of(const std::vector<std::string>& globs) {
  if (globs.empty()) return "";
  std::string_view stem = std::string_view(globs.front()).substr(0, globs.front().find_first_of("*?[{!\\"));
  for (const std::string& glob : globs) stem = stem.substr(0, std::ranges::mismatch(stem, glob).in1 - stem.begin());
  // "a/**" may match "a" itself.
  return stem.substr(0, stem.size() - (stem.ends_with('/') ? 1 : 0));
}

std::set<std::string> keys_of(const KeyedCorpus& keyed, const std::vector<std::size_t>& statements) {
  std::set<std::string> keys;
  for (const std::size_t statement : statements) keys.insert(key_of(keyed.identity(statement)));
  return keys;
}

}  // namespace

Coverage::Coverage(const KeyedCorpus& keyed, const std::vector<config::Reading>& readings,
                   const std::vector<bool>& wanted)
    : keyed_(keyed) {
  form_cohorts(readings, wanted);
  std::map<std::vector<std::size_t>, std::size_t> asked_alike;
  for (const Cohort& cohort : cohorts_) asked_alike[cohort.asked_in] += cohort.size;
  for (std::size_t i = 0; i < cohorts_.size(); ++i) {
    Cohort& cohort = cohorts_[i];
    cohort.is_unread = cohort.is_wanted && cohort.asked_in.empty();
    for (std::size_t j = 0; j < cohorts_.size() && cohort.is_wanted && !cohort.is_unread; ++j) {
      const Cohort& other = cohorts_[j];
      if (other.is_wanted && other.asked_in.empty()) continue;
      cohort.is_unread = are_strangers(i, j) &&
                         !(other.is_wanted && dwarfs(asked_alike[cohort.asked_in], asked_alike[other.asked_in]));
    }
  }
}

void Coverage::form_cohorts(const std::vector<config::Reading>& readings, const std::vector<bool>& wanted) {
  const Sights sights(readings);
  std::vector<std::vector<std::size_t>> asked_in(sights.keys().size() + 1);
  for (std::size_t reading = 0; reading < readings.size(); ++reading) {
    for (const std::string& key : readings[reading].asked) asked_in[sights.number_of(key)].push_back(reading);
  }
  std::map<std::tuple<std::string, std::vector<std::size_t>, std::vector<bool>, bool>, std::size_t> by_history;
  std::vector<std::pair<std::uint64_t, std::size_t>> by_key;
  by_key.reserve(keyed_.size());
  cohort_of_.reserve(keyed_.size());
  for (std::size_t statement = 0; statement < keyed_.size(); ++statement) {
    const std::string key = key_of(keyed_.identity(statement));
    const std::size_t number = sights.number_of(key);
    Cohort cohort{statement, asked_in[number], std::vector<bool>(readings.size()), wanted.empty() || wanted[statement]};
    for (std::size_t reading = 0; reading < readings.size(); ++reading)
      cohort.seen_in[reading] = sights.saw(reading, number);
    const auto [known, is_new] = by_history.try_emplace(
        {keyed_.audience(statement), cohort.asked_in, cohort.seen_in, cohort.is_wanted}, cohorts_.size());
    cohort.stem = stem_of(keyed_.corpus().statements[statement].scope->globs);
    if (is_new) cohorts_.push_back(std::move(cohort));
    cohort_of_.push_back(known->second);
    by_key.emplace_back(std::stoull(key, nullptr, 16), statement);
  }
  // Copies count once.
  std::ranges::sort(by_key);
  for (std::size_t i = 0; i < by_key.size(); ++i) {
    if (i == 0 || by_key[i - 1].first != by_key[i].first) ++cohorts_[cohort_of_[by_key[i].second]].size;
  }
}

std::size_t Coverage::unread_count() const {
  std::size_t count = 0;
  for (const Cohort& cohort : cohorts_) count += cohort.is_unread ? cohort.size : 0;
  return count;
}

bool Coverage::apply_together(std::size_t cohort, std::size_t other) const {
  if (cohort == other) return true;
  // A monorepo has thousands of scopes, nearly all of them apart, and the judge takes a while over each pair.
  const std::string_view ours = cohorts_[cohort].stem;
  const std::string_view theirs = cohorts_[other].stem;
  if (!ours.starts_with(theirs) && !theirs.starts_with(ours)) return false;
  if (!judge_) judge_.emplace(keyed_.corpus());
  return judge_->can_load_together(cohorts_[cohort].member, cohorts_[other].member);
}

bool Coverage::are_strangers(std::size_t cohort, std::size_t other) const {
  const auto was_asked_beside = [](const Cohort& asked, const Cohort& seen) {
    return std::ranges::any_of(asked.asked_in, [&](std::size_t reading) { return seen.seen_in[reading]; });
  };
  return !was_asked_beside(cohorts_[cohort], cohorts_[other]) && !was_asked_beside(cohorts_[other], cohorts_[cohort]) &&
         apply_together(cohort, other);
}

bool Coverage::owes(std::size_t cohort, std::size_t other) const {
  return cohorts_[cohort].is_unread && are_strangers(cohort, other);
}

std::vector<config::Reading> without_weak_marks(std::vector<config::Reading> readings) {
  for (config::Reading& reading : readings) {
    if (!reading.is_weak) continue;
    reading.with.insert(reading.with.end(), reading.asked.begin(), reading.asked.end());
    reading.asked.clear();
  }
  return readings;
}

config::Reading reading_of(const KeyedCorpus& keyed, const std::vector<std::size_t>& asked,
                           const std::vector<std::size_t>& shown, const std::vector<config::Reading>& earlier) {
  const std::set<std::string> asked_keys = keys_of(keyed, asked);
  const std::set<std::string> shown_keys = keys_of(keyed, shown);
  config::Reading shortest{.asked = {asked_keys.begin(), asked_keys.end()}};
  std::ranges::set_difference(shown_keys, asked_keys, std::back_inserter(shortest.with));
  const std::vector<std::string> beside = shortest.with;

  const Sights sights(earlier);
  for (std::size_t reading = 0; reading < earlier.size() && !beside.empty(); ++reading) {
    config::Reading relative{.asked = shortest.asked, .like = earlier[reading].path};
    std::ranges::copy_if(beside, std::back_inserter(relative.with),
                         [&](const std::string& key) { return !sights.saw(reading, sights.number_of(key)); });
    for (std::size_t number = 0; number < sights.keys().size(); ++number) {
      const std::string& key = sights.keys()[number];
      if (sights.saw(reading, number) && !shown_keys.contains(key)) relative.without.push_back(key);
    }
    if (relative.with.size() + relative.without.size() < shortest.with.size() + shortest.without.size())
      shortest = std::move(relative);
  }
  std::ranges::sort(shortest.without);
  return shortest;
}

}  // namespace rcg::review
