#include "engine/merge.hpp"

#include <map>
#include <set>
#include <span>
#include <tuple>

#include "rcg/engine/finding_id.hpp"

namespace rcg::engine {
namespace {

struct Disagreement {
  Finding finding;
  std::set<std::size_t> a;
  std::set<std::size_t> b;
  std::set<std::string_view> ids_of_a;
};

void join_sides(Disagreement& kept, const Side& a, const Side& b, const std::vector<Statement>& statements) {
  for (const std::size_t member : a.members()) kept.a.insert(member);
  for (const std::size_t member : b.members()) kept.b.insert(member);
  kept.ids_of_a.insert(statements[a.statement].id);
}

// An agent that loads a copy of each side meets the conflict too.
void join_agents(Finding& kept, const Finding& other) {
  if (kept.drift) return;
  std::vector<std::string> agents;
  std::ranges::set_union(kept.agents, other.agents, std::back_inserter(agents));
  kept.agents = std::move(agents);
}

}  // namespace

std::vector<Finding> merge_pairs(std::vector<PairFinding> pairs, const std::vector<Statement>& statements) {
  // Ties fall to the statements' ids before their places, so that a move does not change which pair stands for the
  // rest.
  const auto rank = [&](const PairFinding& pair) {
    const Finding& finding = pair.finding;
    const auto [low, high] = std::minmax(statements[finding.a.statement].id, statements[finding.b.statement].id);
    return std::tuple(!finding.blocking, -finding.weight, !finding.is_outright, -finding.confidence, finding.drift,
                      finding.type, std::string_view(low), std::string_view(high), std::string_view(finding.reason),
                      std::string_view(finding.doubt));
  };
  std::ranges::sort(pairs, {}, [&](const PairFinding& pair) {
    return std::tuple(rank(pair), pair.finding.a.statement, pair.finding.b.statement);
  });
  for (auto& [finding, topic] : pairs) {
    const bool is_ranked = finding.type == FindingType::valid_override;
    finding.id = finding_id_of(statements[finding.a.statement], statements[finding.b.statement], is_ranked);
    // One rule's overrides are one finding, however many files above it say otherwise.
    if (is_ranked)
      topic = finding.check + '>' + statements[finding.a.statement].id + statements[finding.a.statement].place.file;
    if (!topic.empty()) topic += finding.weight > 0 ? '!' : '~';
  }

  std::vector<Disagreement> disagreements;
  std::map<std::string, std::size_t> by_id;
  std::map<std::string, std::size_t> by_topic;
  for (auto each = pairs.begin(); each != pairs.end(); ++each) {
    const Finding& finding = each->finding;
    if (const auto same = by_id.find(finding.id); same != by_id.end()) {
      Disagreement& kept = disagreements[same->second];
      const bool is_aligned = kept.ids_of_a.contains(statements[finding.a.statement].id);
      join_sides(kept, is_aligned ? finding.a : finding.b, is_aligned ? finding.b : finding.a, statements);
      join_agents(kept.finding, finding);
      continue;
    }
    // Copies of one pair can have different topics, and which of them comes first must not matter.
    const std::span copies(
        each, std::find_if(each, pairs.end(), [&](const PairFinding& other) { return rank(other) != rank(*each); }));
    std::size_t home = disagreements.size();
    for (const PairFinding& copy : copies) {
      if (const auto known = by_topic.find(copy.topic); known != by_topic.end()) home = std::min(home, known->second);
    }
    by_id[finding.id] = home;
    for (const PairFinding& copy : copies) {
      if (!copy.topic.empty()) by_topic.emplace(copy.topic, home);
    }
    if (home == disagreements.size()) disagreements.push_back({finding});
    join_sides(disagreements[home], finding.a, finding.b, statements);
    join_agents(disagreements[home].finding, finding);
  }

  std::vector<Finding> findings;
  for (auto& [finding, a, b, ids_of_a] : disagreements) {
    for (auto* members : {&a, &b}) {
      members->erase(finding.a.statement);
      members->erase(finding.b.statement);
    }
    finding.a.copies.assign(a.begin(), a.end());
    finding.b.copies.assign(b.begin(), b.end());
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace rcg::engine
