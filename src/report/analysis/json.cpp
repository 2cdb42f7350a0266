#include "rcg/support/text.hpp"
#include "report/analysis/formats.hpp"
#include "report/digest.hpp"
#include "report/json_parts.hpp"

namespace rcg::report {
namespace {

Json merged(Json json, const Json& more) {
  json.update(more);
  return json;
}

Json tally_json(const graph::Tally& tally) {
  using graph::Outcome;
  Json counts;
  for (const Outcome outcome : {Outcome::fail, Outcome::error, Outcome::warn, Outcome::pass, Outcome::skipped}) {
    counts[std::string(graph::name_of(outcome))] = tally.counts.contains(outcome) ? tally.counts.at(outcome) : 0;
  }
  return {{"outcome", graph::name_of(tally.outcome)}, {"severity", or_null(tally.severity)}, {"counts", counts}};
}

Json rule_result_json(const graph::RuleResult& result) {
  return {{"rule", result.rule},
          {"outcome", graph::name_of(result.outcome)},
          {"severity", or_null(result.severity)},
          {"message", or_null(result.message)}};
}

Json paragraph_json(const graph::Paragraph& paragraph) {
  return {{"line", paragraph.line},
          {"end_line", paragraph.end_line},
          {"section", join(paragraph.headings, " > ")},
          {"text", paragraph.text}};
}

class AnalysisJson {
 public:
  explicit AnalysisJson(const results::AnalysisBasis& basis) : rules_(basis.rules) {}

  Json of(const results::ImpactResult& result) const {
    const auto reached = [&](graph::Reach reach) {
      Json list = Json::array();
      for (const graph::Affected& affected : result.affected) {
        if (affected.reach == reach) list.push_back(affected_json(affected));
      }
      return list;
    };
    const auto origin_json = [&](const results::ImpactResult::Origin& origin) {
      return merged(whole(origin.vertex), {{"change", or_null(std::string(origin.change))}});
    };
    return {{"target", result.target},
            {"origins", array_of(result.origins, origin_json)},
            {"direct", reached(graph::Reach::direct)},
            {"second_degree", reached(graph::Reach::second_degree)},
            {"further", reached(graph::Reach::further)},
            {"conflicts", reached(graph::Reach::conflict)}};
  }

  Json of(const results::PlanResult& result) const {
    const graph::Plan& plan = result.plan;
    const auto planned = [&](std::size_t vertex) {
      return merged(whole(vertex), {{"depends_on", briefs(plan.dependencies[vertex])}});
    };
    const auto shared = [&](const graph::SharedEntity& entity) {
      return Json{{"entity", entity.label}, {"rules", briefs(entity.vertices)}};
    };
    const auto cycle_json = [&](const graph::Cycle& cycle) {
      return Json{{"rules", briefs(cycle.vertices)}, {"path", briefs(cycle.path)}};
    };
    Json order = Json::array();
    for (const auto& stage : plan.stages) {
      for (const std::size_t vertex : stage) order.push_back(planned(vertex));
    }
    return {{"status", name_of(result.status)},
            {"shared_entities", array_of(plan.shared, shared)},
            {"order", order},
            {"parallel_groups", array_of(plan.stages, [&](const auto& stage) { return briefs(stage); })},
            {"cycles", array_of(plan.cycles, cycle_json)},
            {"blocked", array_of(plan.blocked, planned)}};
  }

  Json of(const results::CoverageResult& result) const {
    const graph::Coverage& coverage = result.coverage;
    const auto match_json = [&](const graph::Match& match) {
      return merged(whole(match.vertex),
                    {{"basis", graph::name_of(match.basis)}, {"similarity", rounded(match.similarity)}});
    };
    Json uncovered = Json::array();
    Json once = Json::array();
    Json several = Json::array();
    for (const auto& [paragraph, rules, nearest] : coverage.substantive) {
      if (rules.empty()) {
        uncovered.push_back(merged(paragraph_json(paragraph), {{"nearest", nearest ? match_json(*nearest) : Json()}}));
      } else {
        (rules.size() == 1 ? once : several)
            .push_back(merged(paragraph_json(paragraph), {{"rules", array_of(rules, match_json)}}));
      }
    }
    const auto skipped_json = [](const graph::Paragraph& paragraph) {
      return merged(paragraph_json(paragraph), {{"reason", paragraph.skipped}});
    };
    return {{"status", name_of(result.status)},
            {"document", result.document},
            {"coverage", rounded(coverage.share())},
            {"target", result.target},
            {"paragraph_count", coverage.substantive.size()},
            {"covered_count", coverage.covered()},
            {"uncovered", uncovered},
            {"covered_by_several", several},
            {"covered_by_one", once},
            {"skipped", array_of(coverage.skipped, skipped_json)}};
  }

  Json of(const results::RollupResult& result) const {
    return merged(tally_json(result.tally),
                  {{"clusters", array_of(result.rollup.clusters, [&](const auto& each) { return cluster_json(each); })},
                   {"unmatched", array_of(result.unmatched, rule_result_json)},
                   {"without_result", briefs(result.rollup.without_result)}});
  }

 private:
  Json brief(std::size_t vertex) const {
    const results::GraphRule& rule = rules_[vertex];
    return merged({{"id", rule.id}, {"name", or_null(rule.name)}}, place_json(rule.place));
  }

  Json briefs(const std::vector<std::size_t>& vertices) const {
    return array_of(vertices, [&](std::size_t vertex) { return brief(vertex); });
  }

  Json whole(std::size_t vertex) const {
    const results::GraphRule& rule = rules_[vertex];
    return merged(
        brief(vertex),
        {{"text", rule.text}, {"category", or_null(rule.category)}, {"copies", array_of(rule.copies, place_json)}});
  }

  Json affected_json(const graph::Affected& affected) const {
    Json path = Json::array({brief(affected.origin)});
    for (const graph::Step& step : affected.path) {
      path.push_back(merged(brief(step.vertex), {{"relation", relation_name(step)},
                                                 {"detail", or_null(step.detail)},
                                                 {"finding", or_null(step.finding)},
                                                 {"accepted", step.accepted}}));
    }
    return merged(whole(affected.vertex()), {{"path", path}, {"former", affected.former}});
  }

  Json cluster_json(const graph::Cluster& cluster) const {
    const auto member_json = [&](const graph::Cluster::Member& member) {
      return merged(merged(whole(member.vertex), tally_json(member.tally)),
                    {{"results", array_of(member.results, rule_result_json)},
                     {"failed_dependencies", briefs(member.failed_dependencies)}});
    };
    const auto tie_json = [](const graph::Cluster::Tie& tie) {
      return Json{{"relation", graph::name_of(tie.relation)}, {"detail", or_null(tie.label)}};
    };
    const auto side = [&](std::size_t vertex, std::optional<graph::Outcome> outcome) {
      return merged(brief(vertex), {{"outcome", outcome ? Json(graph::name_of(*outcome)) : Json()}});
    };
    const auto conflict_json = [&](const graph::Cluster::Conflict& conflict) {
      const graph::Link& link = conflict.link;
      return Json{{"finding", link.finding},
                  {"type", link.detail},
                  {"severity", rcg::name_of(link.severity)},
                  {"accepted", link.accepted},
                  {"a", side(link.from, conflict.from)},
                  {"b", side(link.to, conflict.to)}};
    };
    return merged(tally_json(cluster.tally), {{"relations", array_of(cluster.ties, tie_json)},
                                              {"rules", array_of(cluster.members, member_json)},
                                              {"conflicts", array_of(cluster.conflicts, conflict_json)}});
  }

  const std::vector<results::GraphRule>& rules_;
};

}  // namespace

std::string analysis_json(const results::AnalysisResult& result) {
  const auto document = [](const auto& answer) {
    return json_document(
        merged(AnalysisJson(answer).of(answer), {{"diagnostics", diagnostics_json(answer.diagnostics)}}));
  };
  return std::visit(document, result);
}

}  // namespace rcg::report
