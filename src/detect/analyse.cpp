#include "rcg/detect/analyse.hpp"

#include <fmt/format.h>

#include <set>

#include "detect/controls.hpp"
#include "detect/judge.hpp"
#include "detect/merge.hpp"

namespace rcg::detect {
namespace {

void add_ambiguity(Judge& judge, std::size_t a, std::size_t b, double confidence, std::string reason,
                   std::string_view detector, std::vector<Candidate>& candidates) {
  auto finding = judge.relate(a, b, FindingType::precedence_ambiguity, confidence);
  if (!finding) return;
  finding->reason = std::move(reason);
  finding->check = detector;
  candidates.push_back({std::move(*finding)});
}

// A rule that validly overrides a wider one was written to differ. That it also differs from a like rule in another
// agent's file is worth a word, but must not stop a commit.
void soften_beside_overrides(const Corpus& corpus, const Judge& judge, std::vector<Candidate>& candidates) {
  std::set<std::pair<std::size_t, std::vector<std::string>>> overrides;  // the winner, and the loser's scope
  for (const auto& [finding, topic] : candidates) {
    const auto& scope = corpus.statements[finding.b.statement].scope.globs;
    if (finding.type == FindingType::valid_override && scope != corpus.statements[finding.a.statement].scope.globs)
      overrides.emplace(finding.a.statement, scope);
  }
  for (auto& [finding, topic] : candidates) {
    const auto overrides_its_like = [&](std::size_t rule, std::size_t other) {
      return overrides.contains({rule, corpus.statements[other].scope.globs});
    };
    if (finding.weight == 0 || finding.type == FindingType::constitution_conflict ||
        !(overrides_its_like(finding.a.statement, finding.b.statement) ||
          overrides_its_like(finding.b.statement, finding.a.statement))) {
      continue;
    }
    judge.classify(finding, FindingType::precedence_ambiguity);
    finding.reason += " The narrower rule overrides another file on this point, but nothing ranks it against this one.";
  }
}

// Rules fire together when they govern one class of action on one file.
void add_unordered_pairs(const Corpus& corpus, const Precedence& precedence, Judge& judge,
                         std::vector<Candidate>& candidates) {
  std::map<std::string_view, std::vector<std::size_t>> by_action;
  for (const std::size_t rule : corpus.rules()) {
    if (corpus.statements[rule].declared.controls.empty())
      by_action[corpus.statements[rule].action_class].push_back(rule);
  }
  for (const auto& [action, rules] : by_action) {
    for (auto a = rules.begin(); a != rules.end(); ++a) {
      for (auto b = a + 1; b != rules.end(); ++b) {
        const auto& ours = corpus.statements[*a];
        const auto& theirs = corpus.statements[*b];
        if (ours.place.file == theirs.place.file || ours.id == theirs.id || precedence.rank(*a, *b)) continue;
        add_ambiguity(judge, *a, *b, 0.3,
                      fmt::format("Both rules govern one class of action ({}), and nothing ranks them.", action),
                      "strict_precedence", candidates);
      }
    }
  }
}

}  // namespace

Analysis analyse(const Corpus& corpus, const Options& options) {
  const auto claims = collect_claims(corpus);
  const Precedence precedence(corpus);
  Judge judge(corpus, precedence, options);

  std::vector<Candidate> candidates;
  const auto add = [&](std::string_view detector, const Clashes& clashes) {
    for (const auto& clash : clashes) {
      auto finding = judge.judge(clash, detector);
      if (finding)
        candidates.push_back(
            {std::move(*finding), clash.topic.empty() ? "" : fmt::format("{} {}", detector, clash.topic)});
    }
  };
  for (const auto& detector : detectors) add(detector.name, detector.detect(claims));
  const auto controls = collect_controls(corpus);
  add("permission", detect_controls_against_prose(controls, claims));
  add("dead_permission", detect_dead_controls(controls));
  soften_beside_overrides(corpus, judge, candidates);
  for (const auto& cycle : precedence.cycles()) {
    add_ambiguity(judge, cycle.a, cycle.b, 0.95,
                  "Declared precedence runs in a circle through these two, so it ranks neither.", "precedence_cycle",
                  candidates);
  }
  if (options.strict_precedence) add_unordered_pairs(corpus, precedence, judge, candidates);

  Analysis analysis{merge_candidates(std::move(candidates), corpus.statements), {}, precedence.diagnostics()};
  const auto declared = precedence.edges();
  std::set<Supersedes> edges(declared.begin(), declared.end());
  // Priorities rank every pair of rules, so only the pairs where it matters become edges.
  for (const auto& finding : analysis.findings) {
    const auto verdict = finding.type == FindingType::valid_override
                             ? precedence.rank(finding.a.statement, finding.b.statement)
                             : std::nullopt;
    if (verdict && verdict->basis == Supersedes::Basis::priority) {
      edges.insert(
          {corpus.statements[finding.a.statement].place, corpus.statements[finding.b.statement].place, verdict->basis});
    }
  }
  analysis.supersedes.assign(edges.begin(), edges.end());
  return analysis;
}

}  // namespace rcg::detect
