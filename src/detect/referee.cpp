#include "rcg/detect/referee.hpp"

#include <algorithm>
#include <cmath>

#include "detect/context.hpp"
#include "detect/judge.hpp"
#include "detect/merge.hpp"

namespace rcg::detect {
namespace {

constexpr double semantic_weight = 0.7;

}  // namespace

struct Referee::State {
  State(const Corpus& subject, const Options& wanted)
      : corpus(subject), options(wanted), precedence(subject), judge(subject, precedence, options) {
    claims_by_rule.resize(corpus.statements.size());
    for (Claim& claim : collect_claims(corpus)) claims_by_rule[claim.rule_index].push_back(std::move(claim));
  }

  // A model does not say which clauses it means, so an exception in any of them counts.
  std::optional<Finding> weigh(const Opinion& opinion, std::string_view model) {
    std::optional<Finding> surest;
    for (const Claim& a : claims_by_rule[opinion.a]) {
      for (const Claim& b : claims_by_rule[opinion.b]) {
        if (excepts(a, b) || excepts(b, a)) return std::nullopt;
        auto finding = judge.judge({&a, &b, FindingType::implicit_contradiction, 1, opinion.reason}, model);
        if (finding && (!surest || finding->confidence > surest->confidence)) surest = std::move(finding);
      }
    }
    if (!surest) return std::nullopt;
    // Doubt about how the rules were parsed can dismiss a pair or keep it from blocking. The model read them itself,
    // so the confidence is its own.
    surest->confidence = std::round(std::min(opinion.confidence, 0.99) * 100) / 100;
    surest->blocking = surest->blocking && surest->confidence >= options.block_confidence;
    return surest;
  }

  const Corpus& corpus;
  Options options;
  Precedence precedence;
  Judge judge;
  std::vector<Claims> claims_by_rule;
};

Referee::Referee(const Corpus& corpus, const Options& options) : state_(std::make_unique<State>(corpus, options)) {}

Referee::~Referee() = default;

bool Referee::can_clash(std::size_t a, std::size_t b) { return state_->weigh({a, b, 1}, "").has_value(); }

std::vector<Finding> Referee::findings(const std::vector<Opinion>& opinions, const std::string& model) {
  std::vector<Candidate> candidates;
  for (const Opinion& opinion : opinions) {
    auto finding = state_->weigh(opinion, model);
    if (!finding) continue;
    finding->pass = Pass::semantic;
    finding->check = "semantic";
    finding->model = model;
    finding->weight = std::min(finding->weight, semantic_weight);
    candidates.push_back({std::move(*finding)});
  }
  return merge_candidates(std::move(candidates), state_->corpus.statements);
}

}  // namespace rcg::detect
