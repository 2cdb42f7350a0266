#include "report/html/data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "rcg/model/names.hpp"
#include "report/digest.hpp"
#include "report/html/loading.hpp"
#include "report/html/matters.hpp"
#include "report/phrases.hpp"
#include "report/provenance.hpp"

namespace rcg::report {
namespace {

Json point_json(const results::LogResult::Entry& entry) {
  const auto& [commit, effect, added, removed, changed, moved] = entry;
  return {{"commit", or_null(commit.id)},
          {"date", commit.id.empty() ? Json() : Json(date_of(commit))},
          {"author", commit.author},
          {"subject", commit.subject},
          {"score", rounded(effect.score)},
          {"delta", rounded(effect.delta)},
          {"rule_count", effect.rule_count},
          {"introduced", effect.introduced.size()},
          {"resolved", effect.resolved.size()},
          {"rules", {{"added", added}, {"removed", removed}, {"changed", changed}, {"moved", moved}}}};
}

std::string history_note(const std::optional<results::LogResult>& history) {
  if (!history) return "This report has no git history.";
  const auto changes =
      std::ranges::count_if(history->entries, [](const auto& entry) { return !entry.commit.id.empty(); });
  return fmt::format("{} of {} changed the rules.", changes, counted(history->commit_count, "commit"));
}

class PageData {
 public:
  explicit PageData(const results::OverviewResult& result) : result_(result), subject_(result.check.subject) {}

  Json build() && {
    const results::LogResult history = result_.history.value_or(results::LogResult());
    Json json{{"version", RCG_VERSION},
              {"name", result_.name},
              {"label", subject_.label},
              {"commit", or_null(subject_.commit)},
              {"corpus_tree", subject_.snapshot.corpus_tree},
              {"status", name_of(result_.check.status)},
              {"verdict", verdict_of(result_.check)},
              {"score", rounded(subject_.score.value)},
              {"min_score", subject_.policy.config.min_score},
              {"rule_count", subject_.score.rule_count},
              {"file_count", subject_.snapshot.corpus.files.size()},
              {"history", array_of(history.entries, point_json)},
              {"history_note", history_note(result_.history)},
              {"as_of", result_.newest.id.empty() ? Json() : Json(date_of(result_.newest))},
              {"verdict_count", result_.verdicts.size()},
              {"unread", result_.check.unread},
              {"loading", loading_data(result_.loading)},
              {"targets", result_.targets.explained}};
    json["alike"] = array_of(result_.targets.alike, [](const auto& file) {
      return Json::array({file.first, file.second});
    });
    json.update(matters_data(result_, numbers_));
    json["agents"] = array_of(result_.agents, [&](const results::AgentView& view) { return agent_json(view); });
    json["loadings"] = loadings_.all();
    json.update(numbers_.lists());
    return json;
  }

 private:
  // A rule that is simply in force is its number alone.
  Json firing_entry(const Corpus& corpus, const explain::Firing& firing) {
    const std::size_t rule = numbers_.of_rule(corpus.statements[firing.rule]);
    if (firing.standing == explain::Standing::in_force && firing.overridden_by.empty()) return rule;
    const auto winner_json = [&](const explain::Override& override) {
      return Json{{"rule", numbers_.of_rule(corpus.statements[override.winner])},
                  {"why", why_it_outranks(override.basis)},
                  {"partial", override.is_partial}};
    };
    return {{"rule", rule},
            {"standing", explain::name_of(firing.standing)},
            {"winners", array_of(firing.overridden_by, winner_json)}};
  }

  Json answer_json(const Corpus& corpus, const explain::Explanation& explanation) {
    std::map<std::string, Json> rules;  // by file
    std::map<std::string, int> ranks;
    for (const explain::Firing& firing : explanation.rules) {
      rules[corpus.files[firing.file].path].push_back(firing_entry(corpus, firing));
      ranks.emplace(corpus.files[firing.file].path, firing.rank);
    }
    for (const auto& [index, why] : explanation.set_aside) {
      const Statement& rule = corpus.statements[index];
      rules[rule.place.file].push_back({{"rule", numbers_.of_rule(rule)}, {"standing", "set_aside"}, {"why", why}});
    }
    const auto loading_number = [&](const explain::Loading& loading) {
      const std::string& path = corpus.files[loading.file].path;
      return loadings_.index_of({{"file", numbers_.of_file(path)},
                                 {"presence", explain::name_of(loading.presence)},
                                 {"why", loading.why},
                                 {"rank", ranks.contains(path) ? Json(ranks.at(path)) : Json()},
                                 {"rules", rules.contains(path) ? rules.at(path) : Json::array()}});
    };
    const auto dispute_json = [&](const Finding& finding) {
      return Json{{"a", numbers_.of_rule(corpus.statements[finding.a.statement])},
                  {"b", numbers_.of_rule(corpus.statements[finding.b.statement])},
                  {"type", rcg::name_of(finding.type)},
                  {"tone", tone_name(finding)}};
    };
    return {{"loadings", array_of(explanation.files, loading_number)},
            {"disputes", array_of(explanation.disagreements, dispute_json)}};
  }

  Json agent_json(const results::AgentView& view) {
    return {{"name", view.name},
            {"title", view.title},
            {"precedence", view.precedence},
            {"answers", array_of(view.explanations, [&](const auto& each) { return answer_json(view.corpus, each); })}};
  }

  const results::OverviewResult& result_;
  const policy::Assessment& subject_;
  Numbering numbers_{result_};
  SharedValues loadings_;
};

}  // namespace

Json page_data(const results::OverviewResult& result) { return PageData(result).build(); }

}  // namespace rcg::report
