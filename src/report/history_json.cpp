#include <fmt/chrono.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "rcg/model/names.hpp"
#include "rcg/report/note.hpp"
#include "report/history_formats.hpp"

namespace rcg::report {
namespace {

using Json = nlohmann::ordered_json;

double six_decimals(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

template <class Item, class Convert>
Json list_json(const std::vector<Item>& items, Convert convert) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(convert(item));
  return list;
}

Json lines_json(const Place& place) {
  return {{"file", place.file}, {"line", place.line}, {"end_line", place.end_line}};
}

Json commit_json(const CommitLine& commit) {
  if (commit.id.empty()) return {};
  return {{"id", commit.id},
          {"date", fmt::format("{:%FT%TZ}", fmt::gmtime(static_cast<std::time_t>(commit.time)))},
          {"author", commit.author},
          {"subject", commit.subject}};
}

Json brief_json(const FindingBrief& finding) {
  const auto start = [](const Place& place) { return Json{{"file", place.file}, {"line", place.line}}; };
  return {{"id", finding.id},
          {"type", finding.type},
          {"blocking", finding.blocking},
          {"a", start(finding.a)},
          {"b", start(finding.b)}};
}

Json effect_json(const CommitLine& commit, const CommitEffect& effect) {
  Json json;
  json["commit"] = commit_json(commit);
  json["score"] = six_decimals(effect.score);
  json["score_delta"] = six_decimals(effect.delta);
  json["rule_count"] = effect.rule_count;
  json["finding_count"] = effect.finding_count;
  json["introduced"] = list_json(effect.introduced, brief_json);
  json["resolved"] = list_json(effect.resolved, brief_json);
  return json;
}

Json lineage_json(const BlameResult::Lineage& rule) {
  Json json = lines_json(rule.place);
  json["id"] = rule.id;
  json["text"] = rule.text;
  json["history"] = list_json(rule.events, [](const BlameResult::Event& event) {
    Json entry = lines_json(event.place);
    entry["event"] = event.kind;
    entry["text"] = event.text;
    entry["commit"] = commit_json(event.commit);
    return entry;
  });
  return json;
}

std::string history_document(const Json& fields, const std::vector<Diagnostic>& diagnostics) {
  Json json{{"schema", 1}};
  json.update(fields);
  json["diagnostics"] = list_json(diagnostics, [](const Diagnostic& diagnostic) {
    Json entry = lines_json(diagnostic.place);
    entry.update(
        {{"level", rcg::name_of(diagnostic.level)}, {"code", diagnostic.code}, {"message", diagnostic.message}});
    return entry;
  });
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string history_json(const LogResult& result) {
  Json json;
  json["commit_count"] = result.commit_count;
  json["commits"] = list_json(result.entries, [](const LogResult::Entry& entry) {
    Json item = effect_json(entry.commit, entry.effect);
    item["rules"] = {
        {"added", entry.added}, {"removed", entry.removed}, {"changed", entry.changed}, {"moved", entry.moved}};
    return item;
  });
  return history_document(json, result.diagnostics);
}

std::string history_json(const BlameResult& result) {
  Json json;
  json["commit"] = commit_json(result.introduced_by);
  json["or_earlier"] = result.or_earlier;
  json["finding"] = result.finding ? brief_json(*result.finding) : Json();
  json["rules"] = list_json(result.rules, lineage_json);
  return history_document(json, result.diagnostics);
}

std::string history_json(const NoteResult& result) {
  const Note note = parse_note(result.text);
  Json json = effect_json(result.commit, note.effect);
  json["more_introduced"] = note.more_introduced;
  json["more_resolved"] = note.more_resolved;
  return history_document(json, {});
}

}  // namespace rcg::report
