#include "semantic/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "rcg/support/text.hpp"

namespace rcg::semantic {
namespace {

constexpr double kBaseLogOdds = -5.8;
constexpr double kJudgeWeight = 0.65;
constexpr double kSimilarityWeight = 2.8;
constexpr double kSureContradiction = 0.9985;
constexpr std::size_t kLeastSentenceWords = 4;

auto count_shared(const std::set<std::string_view>& ours, const std::set<std::string_view>& theirs) {
  return std::ranges::count_if(ours, [&](std::string_view key) { return theirs.contains(key); });
}

}  // namespace

Calibration::Traits::Traits(const Statement& rule)
    : is_fragment(rule.text.starts_with('|') || split_words(rule.text).size() < kLeastSentenceWords) {
  terms.insert(rule.keys.begin(), rule.keys.end());
  for (const Claim& claim : rule.claims) {
    const Act* act = claim.as<Act>();
    (claim.bans() || (act != nullptr && act->gate == Act::Gate::ask_first) ? holds_back : goes_ahead) = true;
    has_quantity |= claim.as<Quantity>() != nullptr;
    is_fragment |= claim.form == Claim::Form::recipe;
    if (const auto* choice = claim.as<Choice>()) decisions.insert(choice->decision);
    if (act != nullptr && act->verb != "use") verbs.insert(act->verb);
  }
  for (const auto* counted : {&verbs, &decisions}) {
    for (const std::string_view key : *counted) terms.erase(key);
  }
}

Calibration::Calibration(const std::vector<Statement>& rules) : rules_(rules), traits_(rules.begin(), rules.end()) {}

double Calibration::confidence(std::size_t a, std::size_t b, double similarity, double contradiction) const {
  const Traits& ours = traits_[a];
  const Traits& theirs = traits_[b];
  const std::initializer_list<std::pair<bool, double>> signs{
      {(ours.holds_back && theirs.goes_ahead) || (theirs.holds_back && ours.goes_ahead), 1.3},
      {count_shared(ours.decisions, theirs.decisions) > 0, 1.0},
      {count_shared(ours.verbs, theirs.verbs) > 0, 0.9},
      {count_shared(ours.terms, theirs.terms) > 1, 0.7},
      {ours.is_fragment || theirs.is_fragment, -1.2},
      // The model takes a tighter limit for a contradiction. The analyser, which can count, saw none.
      {ours.has_quantity && theirs.has_quantity, -1.8},
      // Their author had both in view.
      {rules_[a].place.file == rules_[b].place.file && rules_[a].section == rules_[b].section, -1.8},
  };
  double log_odds =
      kBaseLogOdds + kSimilarityWeight * similarity + kJudgeWeight * std::log(contradiction / (1 - contradiction));
  for (const auto& [is_present, weight] : signs) log_odds += is_present ? weight : 0;
  return 1 / (1 + std::exp(-log_odds));
}

double Calibration::best_confidence(std::size_t a, std::size_t b, double similarity) const {
  return confidence(a, b, similarity, kSureContradiction);
}

}  // namespace rcg::semantic
