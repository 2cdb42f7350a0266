#include "rcg/detect/pair.hpp"

#include "detect/context.hpp"
#include "detect/judge.hpp"

namespace rcg::detect {

std::vector<Opposition> oppositions(const RuleFile& file_a, const Statement& a, const RuleFile& file_b,
                                    const Statement& b) {
  Corpus corpus{{file_a}, {a, b}};
  if (file_b.path != file_a.path) corpus.files.push_back(file_b);
  const Claims claims = collect_claims(corpus);
  const auto index_of = [](const Claim* claim) {
    return static_cast<std::size_t>(claim->clause - claim->rule->clauses.data());
  };
  std::vector<Opposition> found;
  for (const Detector& detector : detectors) {
    for (const Clash& clash : detector.detect(claims)) {
      const double confidence = confidence_of(clash);
      if (clash.a->rule == clash.b->rule || confidence < least_override_confidence) continue;
      const auto [first, second] = clash.a->rule_index == 0 ? std::pair(clash.a, clash.b) : std::pair(clash.b, clash.a);
      found.push_back({index_of(first), index_of(second), clash.type, confidence, confidence >= least_confidence,
                       are_disjoint(*first, *second), excepts(*first, *second) || excepts(*second, *first),
                       clash.reason});
    }
  }
  return found;
}

Ranks::Ranks(const Corpus& corpus) : precedence_(std::make_unique<Precedence>(corpus)) {}

Ranks::~Ranks() = default;

std::optional<Rank> Ranks::of(std::size_t a, std::size_t b) const {
  const auto verdict = precedence_->rank(a, b);
  return verdict ? std::optional(Rank{verdict->first_wins, verdict->basis}) : std::nullopt;
}

}  // namespace rcg::detect
