#include "detect/merge.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "rcg/model/names.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

void join_side(Side& side, std::size_t rule) {
  if (side.statement != rule && !contains(side.copies, rule)) side.copies.push_back(rule);
}

}  // namespace

std::vector<Finding> merge_candidates(std::vector<Candidate> candidates, const std::vector<Statement>& rules) {
  // Ties fall to the rules' ids before their places, so that moving a rule does not change which pair stands for a
  // disagreement.
  const auto rank = [&](const Candidate& candidate) {
    const Finding& finding = candidate.finding;
    const auto& a = rules[finding.a.statement].id;
    const auto& b = rules[finding.b.statement].id;
    return std::tuple(!finding.blocking, -finding.weight, -finding.confidence, finding.drift, finding.type,
                      std::string_view(std::min(a, b)), std::string_view(std::max(a, b)),
                      std::string_view(finding.reason));
  };
  std::sort(candidates.begin(), candidates.end(), [&](const Candidate& a, const Candidate& b) {
    return std::tuple(rank(a), a.finding.a.statement, a.finding.b.statement) <
           std::tuple(rank(b), b.finding.a.statement, b.finding.b.statement);
  });
  for (auto& [finding, topic] : candidates) {
    const auto [low, high] = std::minmax(rules[finding.a.statement].id, rules[finding.b.statement].id);
    const bool ranked = finding.type == FindingType::valid_override;
    finding.id = content_hash(low + high + (ranked ? ">" : ""));
    // An override is a matter between two files, and which side wins must not be mixed up.
    if (!topic.empty()) topic += ranked ? ">" + rules[finding.a.statement].place.file : finding.weight > 0 ? "!" : "~";
  }

  std::vector<Finding> findings;
  std::map<std::string, std::size_t> by_id;
  std::map<std::string, std::size_t> by_topic;
  for (auto each = candidates.begin(); each != candidates.end(); ++each) {
    const auto a = each->finding.a.statement;
    const auto b = each->finding.b.statement;
    if (const auto same = by_id.find(each->finding.id); same != by_id.end()) {
      auto& kept = findings[same->second];
      const auto on_first_side = [&](std::size_t rule) { return rules[rule].id == rules[a].id; };
      const bool aligned =
          on_first_side(kept.a.statement) || std::any_of(kept.a.copies.begin(), kept.a.copies.end(), on_first_side);
      join_side(kept.a, aligned ? a : b);
      join_side(kept.b, aligned ? b : a);
      continue;
    }
    // Copies of one pair can have different topics, and which of them comes first must not matter.
    const std::span copies(
        each, std::find_if(each, candidates.end(), [&](const Candidate& other) { return rank(other) != rank(*each); }));
    std::size_t home = findings.size();
    for (const Candidate& copy : copies) {
      if (const auto related = by_topic.find(copy.topic); related != by_topic.end())
        home = std::min(home, related->second);
    }
    by_id[each->finding.id] = home;
    for (const Candidate& copy : copies) {
      if (!copy.topic.empty()) by_topic.emplace(copy.topic, home);
    }
    if (home == findings.size()) {
      findings.push_back(std::move(each->finding));
    } else {
      join_side(findings[home].a, a);
      join_side(findings[home].b, b);
    }
  }
  for (auto& finding : findings) {
    std::sort(finding.a.copies.begin(), finding.a.copies.end());
    std::sort(finding.b.copies.begin(), finding.b.copies.end());
  }
  return findings;
}

}  // namespace rcg::detect
