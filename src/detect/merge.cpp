#include "detect/merge.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "rcg/model/names.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

void join_side(Side& side, std::size_t rule) {
  if (side.rule != rule && !contains(side.copies, rule)) side.copies.push_back(rule);
}

}  // namespace

std::vector<Finding> merge_candidates(std::vector<Candidate> candidates, const std::vector<Rule>& rules) {
  // Ties fall to the rules' ids before their places, so that moving a rule does not change which pair stands for a
  // disagreement.
  const auto order = [&](const Finding& finding) {
    const auto& a = rules[finding.a.rule].id;
    const auto& b = rules[finding.b.rule].id;
    return std::tuple(!finding.blocking, -finding.weight, -finding.confidence, finding.drift, finding.type,
                      std::string_view(std::min(a, b)), std::string_view(std::max(a, b)),
                      std::string_view(finding.reason), finding.a.rule, finding.b.rule);
  };
  std::sort(candidates.begin(), candidates.end(),
            [&](const Candidate& a, const Candidate& b) { return order(a.finding) < order(b.finding); });

  std::vector<Finding> findings;
  std::map<std::string, std::size_t> by_id;
  std::map<std::string, std::size_t> by_topic;
  for (auto& [finding, topic] : candidates) {
    const auto a = finding.a.rule;
    const auto b = finding.b.rule;
    const auto [low, high] = std::minmax(rules[a].id, rules[b].id);
    const bool ranked = finding.type == FindingType::valid_override;
    finding.id = content_hash(low + high + (ranked ? ">" : ""));
    // An override is a matter between two files, and which side wins must not be mixed up.
    if (!topic.empty()) topic += ranked ? ">" + rules[a].place.file : finding.weight > 0 ? "!" : "~";
    if (const auto same = by_id.find(finding.id); same != by_id.end()) {
      auto& kept = findings[same->second];
      const auto on_first_side = [&](std::size_t rule) { return rules[rule].id == rules[a].id; };
      const bool aligned =
          on_first_side(kept.a.rule) || std::any_of(kept.a.copies.begin(), kept.a.copies.end(), on_first_side);
      join_side(kept.a, aligned ? a : b);
      join_side(kept.b, aligned ? b : a);
    } else if (const auto related = by_topic.find(topic); related != by_topic.end()) {
      join_side(findings[related->second].a, a);
      join_side(findings[related->second].b, b);
      by_id[finding.id] = related->second;
    } else {
      by_id[finding.id] = findings.size();
      if (!topic.empty()) by_topic[topic] = findings.size();
      findings.push_back(std::move(finding));
    }
  }
  for (auto& finding : findings) {
    std::sort(finding.a.copies.begin(), finding.a.copies.end());
    std::sort(finding.b.copies.begin(), finding.b.copies.end());
  }
  return findings;
}

}  // namespace rcg::detect
