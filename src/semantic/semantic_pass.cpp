#include "rcg/semantic/semantic_pass.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "rcg/model/location.hpp"
#include "rcg/semantic/rule_text.hpp"
#include "semantic/calibration.hpp"
#include "semantic/pairs_log.hpp"

namespace rcg::semantic {
namespace {

using providers::RuleText;
using providers::Vector;
using providers::Verdict;
using RulePair = std::pair<std::size_t, std::size_t>;

constexpr double kUsualConfidence = 0.6;
constexpr double kUsualSimilarity = 0.5;
// The calibration rules out most distant pairs by itself, and a local judge costs no money.
constexpr double kLocalSimilarity = 0.35;

// Rules that a model cannot tell apart, so that it is asked about them once.
struct AlikeRules {
  RuleText rule_text;
  std::vector<std::size_t> rules;
  bool in_focus = false;
  Vector vector;
};

struct Question {
  providers::Pair pair;
  double similarity = 0;
  std::vector<RulePair> rules;
};

auto key_of(const RuleText& rule_text) { return std::tuple(rule_text.text, rule_text.context, rule_text.reading); }

// In the order of their texts, so that a pair is put to the judge the same way round wherever its rules stand.
std::vector<AlikeRules> group_alike_rules(const Corpus& corpus, const Focus& focus) {
  std::map<decltype(key_of({})), AlikeRules> by_key;
  for (const std::size_t rule : corpus.rules()) {
    RuleText rule_text = rule_text_of(corpus.statements[rule]);
    AlikeRules& group = by_key[key_of(rule_text)];
    group.rule_text = std::move(rule_text);
    group.rules.push_back(rule);
    group.in_focus = group.in_focus || !focus || focus->contains(corpus.statements[rule].id);
  }
  std::vector<AlikeRules> groups;
  groups.reserve(by_key.size());
  for (auto& [key, group] : by_key) groups.push_back(std::move(group));
  return groups;
}

void embed(std::vector<AlikeRules>& groups, providers::Embedder& embedder) {
  std::vector<std::string> texts;
  for (const AlikeRules& group : groups) {
    if (texts.empty() || texts.back() != group.rule_text.text) texts.push_back(group.rule_text.text);
  }
  const std::vector<Vector> vectors = embedder.embed(texts);
  std::size_t text = 0;
  for (AlikeRules& group : groups) {
    if (texts[text] != group.rule_text.text) ++text;
    group.vector = vectors.at(text);
  }
}

using PairTest = std::function<bool(std::size_t a, std::size_t b, double similarity)>;

// A threshold picks the neighbours. With "the k nearest", deleting one rule would bring a finding between two others.
// The closest come first, so that a budget of calls is spent on them.
std::vector<Question> questions_on(const std::vector<AlikeRules>& groups, double least_similarity,
                                   const PairFilter& filter, const PairTest& is_worth_asking) {
  std::vector<Question> questions;
  for (auto a = groups.begin(); a != groups.end(); ++a) {
    for (auto b = a + 1; b != groups.end(); ++b) {
      if (!(a->in_focus || b->in_focus) || a->vector.empty() || a->vector.size() != b->vector.size()) continue;
      const double similarity = std::transform_reduce(a->vector.begin(), a->vector.end(), b->vector.begin(), 0.0F);
      if (similarity < least_similarity) continue;
      std::vector<RulePair> rules;
      bool is_known = false;
      for (const std::size_t ours : a->rules) {
        for (const std::size_t theirs : b->rules) {
          is_known = is_known || filter.is_known(ours, theirs);
          if (is_worth_asking(ours, theirs, similarity)) rules.emplace_back(ours, theirs);
        }
      }
      if (!is_known && !rules.empty()) questions.push_back({{a->rule_text, b->rule_text}, similarity, rules});
    }
  }
  std::ranges::stable_sort(questions, std::greater(), &Question::similarity);
  return questions;
}

// One diagnostic for each cause, as an outage would otherwise bury the report.
class Omissions {
 public:
  void add(const std::string& cause, const Place& place, const Place& other) {
    Tally& tally = by_cause_.try_emplace(cause, Tally{place, other}).first->second;
    ++tally.count;
  }

  void report(std::vector<Diagnostic>& diagnostics) const {
    for (const auto& [cause, tally] : by_cause_) {
      const std::string more = tally.count == 1 ? "" : fmt::format(", nor on {} more pairs", tally.count - 1);
      diagnostics.push_back(
          {tally.place, "unjudged_pairs", Level::warning,
           fmt::format("the judge gave no verdict on this rule and {}{}: {}", location_of(tally.other), more, cause)});
    }
  }

 private:
  struct Tally {
    Place place;
    Place other;
    std::size_t count = 0;
  };

  std::map<std::string, Tally> by_cause_;
};

void report_unembedded(const std::vector<AlikeRules>& groups, const Corpus& corpus,
                       std::vector<Diagnostic>& diagnostics) {
  std::set<std::size_t> rules;
  for (const AlikeRules& group : groups) {
    if (group.vector.empty()) rules.insert(group.rules.begin(), group.rules.end());
  }
  if (rules.empty()) return;
  const std::string more = rules.size() == 1 ? "" : fmt::format(" and {} more", rules.size() - 1);
  diagnostics.push_back({corpus.statements[*rules.begin()].place, "unjudged_rules", Level::warning,
                         fmt::format("the semantic pass left out this rule{}, as the embedder gave no vector: a call "
                                     "failed or was not allowed, or the model cannot read the rule's script",
                                     more)});
}

}  // namespace

SemanticPass::SemanticPass(providers::Session& models, Settings settings)
    : embedder_(models.embedder(settings.embedder)),
      judge_(models.judge(settings.judge)),
      settings_(std::move(settings)) {}

Proposal SemanticPass::propose(const Corpus& corpus, const Focus& focus, const PairFilter& filter) {
  Proposal proposal;
  std::vector<AlikeRules> groups = group_alike_rules(corpus, focus);
  if (std::ranges::none_of(groups, &AlikeRules::in_focus)) return proposal;
  embed(groups, *embedder_);
  report_unembedded(groups, corpus, proposal.diagnostics);

  std::optional<Calibration> calibration;
  if (providers::full_name(settings_.judge).starts_with("local:")) calibration.emplace(corpus.statements);
  const double least_confidence = settings_.min_confidence.value_or(kUsualConfidence);
  const double least_similarity = settings_.min_similarity.value_or(calibration ? kLocalSimilarity : kUsualSimilarity);
  const auto is_worth_asking = [&](std::size_t a, std::size_t b, double similarity) {
    if (calibration && calibration->best_confidence(a, b, similarity) < least_confidence) return false;
    return filter.can_conflict(a, b);
  };
  const std::vector<Question> questions = questions_on(groups, least_similarity, filter, is_worth_asking);
  if (questions.empty()) return proposal;
  std::vector<providers::Pair> pairs;
  pairs.reserve(questions.size());
  for (const Question& question : questions) pairs.push_back(question.pair);
  const std::vector<Verdict> verdicts = judge_->judge(pairs);

  const providers::Identity judge = judge_->identity();
  const std::string model = judge.provider + ":" + judge.model;
  Omissions omissions;
  PairsLog log(settings_.pairs_log);
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const Verdict& verdict = verdicts.at(i);
    const auto [first, second] = questions[i].rules.front();
    log.add(corpus.statements[first], corpus.statements[second], questions[i].similarity, verdict);
    if (verdict.outcome == Verdict::Outcome::unjudged) {
      omissions.add(verdict.reasoning, corpus.statements[first].place, corpus.statements[second].place);
      continue;
    }
    ++proposal.pairs_judged;
    if (verdict.outcome == Verdict::Outcome::compatible) continue;
    for (const auto& [a, b] : questions[i].rules) {
      const double confidence =
          calibration ? calibration->confidence(a, b, questions[i].similarity, verdict.confidence) : verdict.confidence;
      if (confidence >= least_confidence)
        proposal.candidates.push_back(model_candidate(a, b, model, confidence, verdict.reasoning));
    }
  }
  omissions.report(proposal.diagnostics);
  return proposal;
}

}  // namespace rcg::semantic
