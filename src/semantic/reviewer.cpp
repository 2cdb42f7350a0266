#include "rcg/semantic/reviewer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "rcg/detect/referee.hpp"
#include "semantic/pairs_log.hpp"

namespace rcg::semantic {
namespace {

using providers::Statement;
using providers::Vector;
using providers::Verdict;
using RulePair = std::pair<std::size_t, std::size_t>;

// Rules that a model cannot tell apart, so that it is asked about them once.
struct Wording {
  Statement statement;
  std::vector<std::size_t> rules;
  bool in_focus = false;
  Vector vector;
};

struct Question {
  providers::Pair pair;
  double similarity = 0;
  std::vector<RulePair> rules;
};

auto key_of(const Statement& statement) { return std::tuple(statement.text, statement.context, statement.reading); }

// In the order of their statements, so that a pair is put to the judge the same way round wherever its rules stand.
std::vector<Wording> wordings_of(const Corpus& corpus, const Focus& focus) {
  std::map<decltype(key_of({})), Wording> by_key;
  for (std::size_t rule = 0; rule < corpus.rules.size(); ++rule) {
    Statement statement = statement_of(corpus.rules[rule]);
    Wording& wording = by_key[key_of(statement)];
    wording.statement = std::move(statement);
    wording.rules.push_back(rule);
    wording.in_focus = wording.in_focus || !focus || focus->contains(corpus.rules[rule].id);
  }
  std::vector<Wording> wordings;
  wordings.reserve(by_key.size());
  for (auto& [key, wording] : by_key) wordings.push_back(std::move(wording));
  return wordings;
}

void embed(std::vector<Wording>& wordings, providers::Embedder& embedder) {
  std::vector<std::string> texts;
  for (const Wording& wording : wordings) {
    if (texts.empty() || texts.back() != wording.statement.text) texts.push_back(wording.statement.text);
  }
  const std::vector<Vector> vectors = embedder.embed(texts);
  std::size_t text = 0;
  for (Wording& wording : wordings) {
    if (texts[text] != wording.statement.text) ++text;
    wording.vector = vectors.at(text);
  }
}

std::set<RulePair> pairs_in(const std::vector<Finding>& findings) {
  std::set<RulePair> pairs;
  for (Finding finding : findings) {
    finding.a.copies.push_back(finding.a.rule);
    finding.b.copies.push_back(finding.b.rule);
    for (const std::size_t a : finding.a.copies) {
      for (const std::size_t b : finding.b.copies) pairs.insert(std::minmax(a, b));
    }
  }
  return pairs;
}

// A threshold picks the neighbours. With "the k nearest", deleting one rule would bring a finding between two others.
// The closest come first, so that a budget of calls is spent on them.
std::vector<Question> questions_on(const std::vector<Wording>& wordings, double least_similarity,
                                   const std::set<RulePair>& known, detect::Referee& referee) {
  std::vector<Question> questions;
  for (auto a = wordings.begin(); a != wordings.end(); ++a) {
    for (auto b = a + 1; b != wordings.end(); ++b) {
      if (!(a->in_focus || b->in_focus) || a->vector.empty() || a->vector.size() != b->vector.size()) continue;
      const double similarity = std::transform_reduce(a->vector.begin(), a->vector.end(), b->vector.begin(), 0.0F);
      if (similarity < least_similarity) continue;
      std::vector<RulePair> rules;
      bool is_known = false;
      for (const std::size_t ours : a->rules) {
        for (const std::size_t theirs : b->rules) {
          is_known = is_known || known.contains(std::minmax(ours, theirs));
          if (referee.can_clash(ours, theirs)) rules.emplace_back(ours, theirs);
        }
      }
      if (!is_known && !rules.empty()) questions.push_back({{a->statement, b->statement}, similarity, rules});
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
      diagnostics.push_back({tally.place, "unjudged_pairs", Level::warning,
                             fmt::format("the judge gave no verdict on this rule and {}:{}{}: {}", tally.other.file,
                                         tally.other.line, more, cause)});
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

void report_unembedded(const std::vector<Wording>& wordings, const Corpus& corpus,
                       std::vector<Diagnostic>& diagnostics) {
  std::set<std::size_t> rules;
  for (const Wording& wording : wordings) {
    if (wording.vector.empty()) rules.insert(wording.rules.begin(), wording.rules.end());
  }
  if (rules.empty()) return;
  const std::string more = rules.size() == 1 ? "" : fmt::format(" and {} more", rules.size() - 1);
  diagnostics.push_back({corpus.rules[*rules.begin()].place, "unjudged_rules", Level::warning,
                         fmt::format("the semantic pass left out this rule{}, as the embedder gave no vector", more)});
}

}  // namespace

Reviewer::Reviewer(providers::Session& models, Settings settings)
    : embedder_(models.embedder(settings.embedder)),
      judge_(models.judge(settings.judge)),
      settings_(std::move(settings)) {}

Review Reviewer::review(const Corpus& corpus, const std::vector<Finding>& known, const detect::Options& options,
                        const Focus& focus) {
  Review review;
  std::vector<Wording> wordings = wordings_of(corpus, focus);
  if (std::ranges::none_of(wordings, &Wording::in_focus)) return review;
  embed(wordings, *embedder_);
  report_unembedded(wordings, corpus, review.diagnostics);

  detect::Referee referee(corpus, options);
  const std::vector<Question> questions =
      questions_on(wordings, settings_.min_similarity.value_or(0.5), pairs_in(known), referee);
  if (questions.empty()) return review;
  std::vector<providers::Pair> pairs;
  pairs.reserve(questions.size());
  for (const Question& question : questions) pairs.push_back(question.pair);
  const std::vector<Verdict> verdicts = judge_->judge(pairs);

  std::vector<detect::Opinion> opinions;
  Omissions omissions;
  PairsLog log(settings_.pairs_log);
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const Verdict& verdict = verdicts.at(i);
    const auto [first, second] = questions[i].rules.front();
    log.add(corpus.rules[first], corpus.rules[second], questions[i].similarity, verdict);
    if (verdict.outcome == Verdict::Outcome::unjudged) {
      omissions.add(verdict.reasoning, corpus.rules[first].place, corpus.rules[second].place);
      continue;
    }
    ++review.pairs_judged;
    if (verdict.outcome == Verdict::Outcome::compatible || verdict.confidence < settings_.min_confidence.value_or(0.6))
      continue;
    for (const auto& [a, b] : questions[i].rules) opinions.push_back({a, b, verdict.confidence, verdict.reasoning});
  }
  omissions.report(review.diagnostics);
  review.findings = referee.findings(opinions, judge_name());
  // An id names one finding, and the built-in analyser may have found the same two texts in other places.
  std::erase_if(review.findings, [&](const Finding& finding) {
    return std::ranges::find(known, finding.id, &Finding::id) != known.end();
  });
  return review;
}

Verdict Reviewer::verdict_on(const Rule& a, const Rule& b) {
  providers::Pair pair{statement_of(a), statement_of(b)};
  if (key_of(pair.b) < key_of(pair.a)) std::swap(pair.a, pair.b);
  return judge_->judge({pair}).at(0);
}

std::string Reviewer::judge_name() {
  const providers::Identity identity = judge_->identity();
  return identity.provider + ":" + identity.model;
}

}  // namespace rcg::semantic
