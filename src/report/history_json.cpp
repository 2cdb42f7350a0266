#include <fmt/chrono.h>

#include "rcg/results/note.hpp"
#include "report/history_formats.hpp"
#include "report/json_parts.hpp"
#include "report/provenance.hpp"

namespace rcg::report {
namespace {

Json commit_json(const results::CommitLine& commit) {
  if (commit.id.empty()) return {};
  return {{"id", commit.id},
          {"date", fmt::format("{:%FT%TZ}", fmt::gmtime(static_cast<std::time_t>(commit.time)))},
          {"author", commit.author},
          {"subject", commit.subject}};
}

Json brief_json(const results::FindingBrief& finding) {
  const auto start = [](const Place& place) { return Json{{"file", place.file}, {"line", place.line}}; };
  return {{"id", finding.id},
          {"type", finding.type},
          {"blocking", finding.blocking},
          {"a", start(finding.a)},
          {"b", start(finding.b)}};
}

Json effect_json(const results::CommitLine& commit, const results::CommitEffect& effect) {
  Json json;
  json["commit"] = commit_json(commit);
  json["score"] = rounded(effect.score);
  json["score_delta"] = rounded(effect.delta);
  json["rule_count"] = effect.rule_count;
  json["finding_count"] = effect.finding_count;
  json["introduced"] = array_of(effect.introduced, brief_json);
  json["resolved"] = array_of(effect.resolved, brief_json);
  return json;
}

Json lineage_json(const results::BlameResult::Lineage& rule, const results::CommitLine& newest) {
  Json json = place_json(rule.place);
  json["id"] = rule.id;
  json["text"] = rule.text;
  json["history"] = array_of(rule.events, [](const results::BlameResult::Event& event) {
    Json entry = place_json(event.place);
    entry["event"] = event.kind;
    entry["text"] = event.text;
    entry["commit"] = commit_json(event.commit);
    return entry;
  });
  json["or_earlier"] = rule.or_earlier;
  json["age_days"] = age_in_days(rule.events.back().commit, newest);
  json["unchanged_days"] = age_in_days(last_worded(rule), newest);
  json["stale"] = diagnostics_json(rule.stale);
  return json;
}

Json involvement_json(const results::BlameResult::Involvement& involvement) {
  Json json = brief_json(involvement.finding);
  const bool is_backed = !involvement.borne_out.file.empty();
  json.update({{"reason", involvement.reason},
               {"accepted", or_null(involvement.acceptance)},
               {"borne_out", is_backed ? place_json(involvement.borne_out) : Json()},
               {"evidence", is_backed ? place_json(involvement.evidence) : Json()}});
  return json;
}

Json reader_verdict_json(const results::ReaderVerdict& verdict) {
  const auto side_json = [](const Statement& statement) {
    Json json = place_json(statement.place);
    json["text"] = statement.text;
    return json;
  };
  return {{"verdict", verdict.is_dismissal ? "compatible" : "conflict"},
          {"reader", verdict.reader},
          {"why", verdict.why},
          {"sure", verdict.is_sure},
          {"due", verdict.is_due},
          {"record", verdict.record},
          {"commit", verdict.recorded_by ? commit_json(*verdict.recorded_by) : Json()},
          {"a", array_of(verdict.a, side_json)},
          {"b", array_of(verdict.b, side_json)},
          {"findings", verdict.findings}};
}

std::string history_document(Json fields, const std::vector<Diagnostic>& diagnostics) {
  fields["diagnostics"] = diagnostics_json(diagnostics);
  return json_document(fields);
}

}  // namespace

std::string history_json(const results::LogResult& result) {
  Json json;
  json["commit_count"] = result.commit_count;
  json["commits"] = array_of(result.entries, [](const results::LogResult::Entry& entry) {
    Json item = effect_json(entry.commit, entry.effect);
    item["rules"] = {
        {"added", entry.added}, {"removed", entry.removed}, {"changed", entry.changed}, {"moved", entry.moved}};
    return item;
  });
  return history_document(json, result.diagnostics);
}

std::string history_json(const results::BlameResult& result) {
  Json json;
  json["commit"] = commit_json(result.introduced_by);
  json["or_earlier"] = result.or_earlier;
  json["finding"] = result.finding ? brief_json(*result.finding) : Json();
  json["rules"] = array_of(result.rules, [&](const auto& rule) { return lineage_json(rule, result.newest); });
  json["as_of"] = commit_json(result.newest);
  json["age_days"] = age_in_days(result.introduced_by, result.newest);
  json["findings"] = array_of(result.involvements, involvement_json);
  json["verdicts"] = array_of(result.verdicts, reader_verdict_json);
  return history_document(json, result.diagnostics);
}

std::string history_json(const results::NoteResult& result) {
  const results::Note note = results::parse_note(result.text);
  Json json = effect_json(result.commit, note.effect);
  json["more_introduced"] = note.more_introduced;
  json["more_resolved"] = note.more_resolved;
  return history_document(json, {});
}

}  // namespace rcg::report
