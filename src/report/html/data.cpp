#include "report/html/data.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "report/digest.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

// Values that the page names by their index, so that it holds each once.
class SharedValues {
 public:
  std::size_t index_of(Json value) {
    const auto [entry, is_new] = indices_.try_emplace(Json::to_cbor(value), values_.size());
    if (is_new) values_.push_back(std::move(value));
    return entry->second;
  }
  const Json& all() const { return values_; }

 private:
  std::map<std::vector<std::uint8_t>, std::size_t> indices_;
  Json values_ = Json::array();
};

Json point_json(const results::LogResult::Entry& entry) {
  const auto& [commit, effect, added, removed, changed, moved] = entry;
  const std::string date = fmt::format("{:%F}", fmt::gmtime(static_cast<std::time_t>(commit.time)));
  return {{"commit", or_null(commit.id)},
          {"date", commit.id.empty() ? Json() : Json(date)},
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
    for (std::size_t i = 0; i < history.entries.size(); ++i) {
      for (const results::FindingBrief& finding : history.entries[i].effect.introduced) origins_[finding.id] = i;
    }
    std::vector<Diagnostic> diagnostics = subject_.snapshot.diagnostics;
    diagnostics.insert(diagnostics.end(), history.diagnostics.begin(), history.diagnostics.end());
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
              {"diagnostics", diagnostics_json(diagnostics)},
              {"targets", result_.targets.explained}};
    json["alike"] = array_of(result_.targets.alike, [](const auto& file) {
      return Json::array({file.first, file.second});
    });
    json["findings"] = findings();
    json["agents"] = array_of(result_.agents, [&](const results::AgentView& view) { return agent_json(view); });
    json["loadings"] = loadings_.all();
    json["rules"] = rules_.all();
    json["files"] = files_.all();
    return json;
  }

 private:
  std::size_t file_number(const std::string& path) { return files_.index_of({{"path", path}}); }

  std::size_t rule_number(const Statement& rule) {
    const auto [entry, is_new] = rule_numbers_.try_emplace(&rule);
    if (is_new) {
      entry->second = rules_.index_of({{"file", file_number(rule.place.file)},
                                       {"line", rule.place.line},
                                       {"text", rule.text},
                                       {"section", rule.section},
                                       {"modality", rcg::name_of(rule.modality)}});
    }
    return entry->second;
  }

  Json shown_finding(const Finding& finding, const std::vector<Remark>& remarks, bool is_accepted) {
    const auto number = [&](std::size_t rule) { return rule_number(subject_.snapshot.corpus.statements[rule]); };
    const auto side_json = [&](const Side& side) {
      return Json{{"rule", number(side.statement)}, {"copies", array_of(side.copies, number)}};
    };
    return {{"id", finding.id},
            {"type", rcg::name_of(finding.type)},
            {"title", title_of(finding.type)},
            {"severity", rcg::name_of(finding.severity)},
            {"blocking", finding.blocking && !is_accepted},
            {"accepted", is_accepted},
            {"a", side_json(finding.a)},
            {"b", side_json(finding.b)},
            {"reason", finding.reason},
            {"witness", finding.witness},
            {"agents", finding.agents},
            {"origin", origins_.contains(finding.id) ? Json(origins_.at(finding.id)) : Json()},
            {"remarks", array_of(remarks, [](const Remark& remark) {
               return Json::array({remark.label, remark.text});
             })}};
  }

  Json findings() {
    Json list = array_of(subject_.snapshot.findings, [&](const Finding& finding) {
      return shown_finding(finding, remarks_on(subject_.snapshot.corpus, finding), false);
    });
    for (const auto& [finding, sources] : subject_.accepted) {
      const std::string acceptance = fmt::format("{} ({})", sources.front().reason, location_of(sources.front().place));
      list.push_back(shown_finding(finding, {{"why", finding.reason}, {"accepted", acceptance}}, true));
    }
    return list;
  }

  // A rule that is simply in force is its number alone.
  Json firing_entry(const Corpus& corpus, const explain::Firing& firing) {
    const std::size_t rule = rule_number(corpus.statements[firing.rule]);
    if (firing.standing == explain::Standing::in_force && firing.overridden_by.empty()) return rule;
    const auto winner_json = [&](const explain::Override& override) {
      return Json{{"rule", rule_number(corpus.statements[override.winner])},
                  {"why", explain::why_it_outranks(override.basis)},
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
      rules[rule.place.file].push_back({{"rule", rule_number(rule)}, {"standing", "set_aside"}, {"why", why}});
    }
    const auto loading_number = [&](const explain::Loading& loading) {
      const std::string& path = corpus.files[loading.file].path;
      return loadings_.index_of({{"file", file_number(path)},
                                 {"presence", explain::name_of(loading.presence)},
                                 {"why", loading.why},
                                 {"rank", ranks.contains(path) ? Json(ranks.at(path)) : Json()},
                                 {"rules", rules.contains(path) ? rules.at(path) : Json::array()}});
    };
    const auto dispute_json = [&](const Finding& finding) {
      return Json{{"a", rule_number(corpus.statements[finding.a.statement])},
                  {"b", rule_number(corpus.statements[finding.b.statement])},
                  {"type", rcg::name_of(finding.type)},
                  {"severity", rcg::name_of(finding.severity)}};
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
  std::map<std::string, std::size_t> origins_;  // by finding, the last entry of the history that introduced it
  std::unordered_map<const Statement*, std::size_t> rule_numbers_;
  SharedValues files_;
  SharedValues rules_;
  SharedValues loadings_;
};

}  // namespace

Json page_data(const results::OverviewResult& result) { return PageData(result).build(); }

}  // namespace rcg::report
