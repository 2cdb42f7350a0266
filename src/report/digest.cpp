#include "report/digest.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <unordered_map>

namespace rcg::report {

std::string_view name_of(policy::Status status) {
  constexpr std::array kNames{"pass", "warn", "fail"};
  return kNames.at(static_cast<std::size_t>(status));
}

std::vector<Side> distinct_rules(const Corpus& corpus, const std::vector<std::size_t>& rules) {
  std::vector<Side> distinct;
  std::unordered_map<std::string_view, std::size_t> position_by_id;
  for (const std::size_t rule : rules) {
    const auto [known, is_new] = position_by_id.try_emplace(corpus.statements[rule].id, distinct.size());
    if (is_new) {
      distinct.push_back({rule});
    } else {
      distinct[known->second].copies.push_back(rule);
    }
  }
  return distinct;
}

std::vector<Side> distinct_rules(const Corpus& corpus) { return distinct_rules(corpus, corpus.rules()); }

std::vector<RuleShare> shares_of(const policy::Assessment& assessment) {
  const Corpus& corpus = assessment.snapshot.corpus;
  std::vector<RuleShare> shares;
  for (const Side& side : distinct_rules(corpus)) {
    const auto found = assessment.score.share_by_rule.find(corpus.statements[side.statement].id);
    if (found != assessment.score.share_by_rule.end()) shares.push_back({side, found->second});
  }
  std::ranges::stable_sort(shares, std::greater{}, &RuleShare::share);
  return shares;
}

}  // namespace rcg::report
