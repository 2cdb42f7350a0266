#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "rcg/support/text.hpp"
#include "report/analysis/formats.hpp"
#include "report/outline.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kAnalysisItems = 20;
constexpr std::size_t kNamesInALine = 8;

// Rounded down, so that a share under the target never shows as the target.
std::string percent(double share) { return fmt::format("{:g}%", std::floor(share * 1000 + 1e-9) / 10); }

std::string outcome_text(graph::Outcome outcome, const std::string& severity) {
  const bool is_rated = outcome > graph::Outcome::pass && !severity.empty();
  return fmt::format("{}{}", graph::name_of(outcome), is_rated ? " (" + severity + ")" : "");
}

std::string counts_text(const graph::Tally& tally) {
  std::vector<std::string> counts;
  for (const auto& [outcome, count] : tally.counts) {
    counts.insert(counts.begin(), fmt::format("{} {}", count, graph::name_of(outcome)));
  }
  return join(counts, ", ");
}

std::string_view why_not_covering(graph::Match::Basis basis) {
  if (basis == graph::Match::Basis::other_figure) return "gives another figure";
  return basis == graph::Match::Basis::opposite ? "says the opposite" : "is the nearest";
}

class AnalysisOutliner {
 public:
  AnalysisOutliner(const results::AnalysisBasis& basis, const Options& options)
      : rules_(basis.rules), options_(options) {
    out_.diagnostics = basis.diagnostics;
  }

  Outline of(const results::ImpactResult& result) && {
    Section origins{"Starting from"};
    for (const auto& [vertex, change] : result.origins) origins.items.push_back(rule_item(vertex, std::string(change)));
    add(origins);
    std::set<std::size_t> affected;
    const auto list = [&](graph::Reach reach, const char* title) {
      Section section{title};
      for (const graph::Affected& each : result.affected) {
        if (each.reach != reach) continue;
        section.items.push_back(rule_item(each.vertex(), path_text(each)));
        affected.insert(each.vertex());
      }
      const std::size_t count = section.items.size();
      add(std::move(section));
      return count;
    };
    const std::size_t direct = list(graph::Reach::direct, "Affected directly");
    const std::size_t second = list(graph::Reach::second_degree, "Affected at second degree");
    const std::size_t further = list(graph::Reach::further, "Affected further along dependencies");
    const std::size_t conflicts = list(graph::Reach::conflict, "Affected through conflicts");
    out_.totals = result.origins.empty()
                      ? result.target + " holds or changes no rule"
                      : fmt::format("{} affected: {} directly, {} at second degree, {}{} through conflicts",
                                    counted(affected.size(), "rule"), direct, second,
                                    further > 0 ? fmt::format("{} further, ", further) : "", conflicts);
    return std::move(out_);
  }

  Outline of(const results::PlanResult& result) && {
    const graph::Plan& plan = result.plan;
    Section shared{"Entities that several rules share"};
    for (const auto& [label, vertices] : plan.shared) shared.items.push_back({label, names(vertices)});
    add(shared);
    const auto add_rules = [&](std::string title, const std::vector<std::size_t>& vertices) {
      Section section{std::move(title)};
      for (const std::size_t vertex : vertices) {
        const auto& needs = plan.dependencies[vertex];
        section.items.push_back(rule_item(vertex, needs.empty() ? "" : "after " + names(needs)));
      }
      add(std::move(section));
    };
    for (std::size_t number = 0; const auto& stage : plan.stages) {
      add_rules(fmt::format("Stage {}: {}{}", ++number, counted(stage.size(), "rule"),
                            stage.size() > 1 ? " that can run in parallel" : ""),
                stage);
    }
    add_rules("Blocked by a cycle", plan.blocked);
    Section cycles{"Cycles"};
    for (const graph::Cycle& cycle : plan.cycles) {
      std::string round = "depends on ";
      for (std::size_t i = 1; i < cycle.path.size(); ++i) round += name(cycle.path[i]) + ", which depends on ";
      cycles.items.push_back({name(cycle.path.front()), round + name(cycle.path.front())});
    }
    add(cycles);
    out_.totals = fmt::format("{} in {}, {} blocked", counted(rules_.size() - plan.blocked.size(), "rule"),
                              counted(plan.stages.size(), "stage"), plan.blocked.size());
    out_.status = result.status;
    out_.verdict = plan.cycles.empty() ? "no cycles" : counted(plan.cycles.size(), "cycle");
    if (plan.cycles.empty() && result.status == policy::Status::fail)
      out_.verdict += ", but a rule file could not be read";
    return std::move(out_);
  }

  Outline of(const results::CoverageResult& result) && {
    const graph::Coverage& coverage = result.coverage;
    const auto item = [&](const graph::Paragraph& paragraph, std::string note) {
      return Item{location_of({result.document, paragraph.line}), std::move(note), {{' ', paragraph.text}}};
    };
    Section skipped{"Not substantive"};
    for (const auto& each : coverage.skipped) skipped.items.push_back(item(each, in_words(each.skipped)));
    Section once{"Covered by one rule"};
    Section several{"Covered by several rules"};
    Section uncovered{"Covered by no rule"};
    for (const auto& [paragraph, rules, nearest] : coverage.substantive) {
      std::vector<std::size_t> vertices;
      vertices.reserve(rules.size());
      for (const graph::Match& match : rules) vertices.push_back(match.vertex);
      if (!rules.empty()) {
        (rules.size() == 1 ? once : several).items.push_back(item(paragraph, names(vertices)));
      } else {
        uncovered.items.push_back(
            item(paragraph, nearest ? fmt::format("{} {}", name(nearest->vertex), why_not_covering(nearest->basis))
                                    : "no rule comes near"));
      }
    }
    if (options_.all) {
      add(skipped);
      add(once);
    }
    add(several);
    add(uncovered);
    out_.totals =
        fmt::format("{} of {} covered, {} by several rules; {} not substantive", coverage.covered(),
                    counted(coverage.substantive.size(), "paragraph"), several.items.size(), coverage.skipped.size());
    out_.status = result.status;
    const bool is_short = coverage.share() < result.target;
    out_.verdict =
        fmt::format("coverage {} {} the target of {}{}", percent(coverage.share()), is_short ? "is under" : "meets",
                    percent(result.target),
                    !is_short && result.status == policy::Status::fail ? ", but a rule file could not be read" : "");
    return std::move(out_);
  }

  Outline of(const results::RollupResult& result) && {
    const graph::Rollup& rollup = result.rollup;
    std::size_t number = 0;
    Section alone{"Related to no other result"};
    for (const graph::Cluster& cluster : rollup.clusters) {
      if (cluster.members.size() == 1) {
        add_cluster_items(cluster, alone);
        continue;
      }
      Section section{fmt::format("Cluster {}: {}; {}; tied by {}", ++number,
                                  outcome_text(cluster.tally.outcome, cluster.tally.severity),
                                  counts_text(cluster.tally), ties_text(cluster.ties))};
      add_cluster_items(cluster, section);
      out_.sections.push_back(std::move(section));
    }
    Section unmatched{"Results that match no rule"};
    for (const graph::RuleResult& each : result.unmatched) {
      unmatched.items.push_back({each.rule, outcome_text(each.outcome, each.severity)});
      add_message(each, unmatched.items.back());
    }
    // No failure is left out for the sake of length.
    for (Section* section : {&alone, &unmatched}) {
      if (!section->items.empty()) out_.sections.push_back(std::move(*section));
    }
    Section missing{"Rules without a result"};
    for (const std::size_t vertex : rollup.without_result) missing.items.push_back(rule_item(vertex, ""));
    add(missing);
    out_.totals = result.tally.counts.empty()
                      ? "no results"
                      : fmt::format("{}: {}", outcome_text(result.tally.outcome, result.tally.severity),
                                    counts_text(result.tally));
    return std::move(out_);
  }

 private:
  void add(Section section) {
    shorten(section, kAnalysisItems, options_);
    if (!section.items.empty()) out_.sections.push_back(std::move(section));
  }

  std::string name(std::size_t vertex) const {
    const results::GraphRule& rule = rules_[vertex];
    return rule.name.empty() ? location_of(rule.place) : rule.name;
  }

  std::string names(const std::vector<std::size_t>& vertices) const {
    std::vector<std::string> texts;
    texts.reserve(vertices.size());
    for (const std::size_t vertex : vertices) texts.push_back(name(vertex));
    // The sentences of one line have one name.
    texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
    return listed(std::move(texts), kNamesInALine, options_);
  }

  Item rule_item(std::size_t vertex, const std::string& note) const {
    const results::GraphRule& rule = rules_[vertex];
    std::vector<std::string> copies;
    copies.reserve(rule.copies.size());
    for (const Place& copy : rule.copies) copies.push_back(location_of(copy));
    std::string all = rule.name.empty() ? '[' + rule.id + ']' : rule.name;
    if (!note.empty()) all += ' ' + note;
    if (!copies.empty()) all += fmt::format(" (also in {})", listed(std::move(copies), kNamesInALine, options_));
    return {location_of(rule.place), all, {{' ', rule.text}}};
  }

  static std::string step_text(const graph::Step& step) {
    const std::string detail = in_words(step.detail);
    switch (step.relation) {
      case graph::Relation::conflicts_with:
        return fmt::format("conflicts ({}{} {}) with", step.accepted ? "accepted " : "", detail, step.finding);
      case graph::Relation::supersedes:
        return step.passive ? "is superseded by" : "supersedes";
      case graph::Relation::shares_corner_case:
        return fmt::format("shares the corner case \"{}\" with", step.detail);
      case graph::Relation::shares_entity:
        return fmt::format("shares \"{}\" with", step.detail);
      case graph::Relation::depends_on:
        break;
    }
    return "depends on";
  }

  // From the affected rule back to the origin.
  std::string path_text(const graph::Affected& affected) const {
    std::vector<std::string> steps;
    for (std::size_t i = affected.path.size(); i-- > 0;) {
      steps.push_back(step_text(affected.path[i]) + ' ' + name(i > 0 ? affected.path[i - 1].vertex : affected.origin));
    }
    return join(steps, ", which ") + (affected.former ? " (before the change)" : "");
  }

  std::string ties_text(const std::vector<graph::Cluster::Tie>& ties) const {
    std::vector<std::string> texts;
    texts.reserve(ties.size());
    for (const auto& [relation, label] : ties) {
      texts.push_back(!label.empty()                            ? '"' + label + '"'
                      : relation == graph::Relation::depends_on ? "dependency"
                      : relation == graph::Relation::supersedes ? "precedence"
                                                                : "conflict");
    }
    return listed(std::move(texts), kNamesInALine, options_);
  }

  static void add_message(const graph::RuleResult& result, Item& item) {
    if (!result.message.empty())
      item.lines.push_back({result.outcome == graph::Outcome::pass ? '+' : '-', result.message});
  }

  void add_cluster_items(const graph::Cluster& cluster, Section& section) const {
    for (const graph::Cluster::Member& member : cluster.members) {
      std::string note = outcome_text(member.tally.outcome, member.tally.severity);
      if (member.results.size() > 1) note += "; " + counts_text(member.tally);
      if (!member.failed_dependencies.empty())
        note += fmt::format("; {} failed before it", names(member.failed_dependencies));
      Item& item = section.items.emplace_back(rule_item(member.vertex, note));
      for (const graph::RuleResult& result : member.results) add_message(result, item);
    }
    const auto side = [&](std::size_t vertex, std::optional<graph::Outcome> outcome) {
      return fmt::format("{} ({})", name(vertex), outcome ? graph::name_of(*outcome) : "no result");
    };
    for (const auto& [link, from, to] : cluster.conflicts) {
      section.items.push_back({link.accepted ? "accepted conflict" : "conflict",
                               fmt::format("{} against {}: {} [{}]", side(link.from, from), side(link.to, to),
                                           in_words(link.detail), link.finding)});
    }
  }

  const std::vector<results::GraphRule>& rules_;
  const Options& options_;
  Outline out_;
};

}  // namespace

std::string analysis_text(const results::AnalysisResult& result, const Options& options) {
  return text_of_outline(
      std::visit([&](const auto& answer) { return AnalysisOutliner(answer, options).of(answer); }, result), options);
}

}  // namespace rcg::report
