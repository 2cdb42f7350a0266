
#include "rcg/model/names.hpp"
#include "report/digest.hpp"
#include "report/formats.hpp"
#include "report/json_parts.hpp"

namespace rcg::report {
namespace {

Json rules_json(const Corpus& corpus, const std::vector<Side>& sides) {
  return array_of(sides, [&](const Side& side) { return rule_json(corpus, side); });
}

Json accepted_json(const Corpus& corpus, const policy::AcceptedFinding& accepted) {
  Json json = finding_json(corpus, accepted.finding);
  json["blocking"] = false;
  json["weight"] = 0.0;
  json["acceptance"] = place_json(accepted.sources.front().place);
  json["acceptance"]["reason"] = accepted.sources.front().reason;
  return json;
}

Json finding_changes_json(const std::vector<diff::FindingChange>& changes, const Snapshot& own, const Snapshot& other) {
  return array_of(changes, [&](const diff::FindingChange& change) {
    Json json = finding_json(own.corpus, own.findings[change.finding]);
    json["milder"] = change.milder ? finding_json(other.corpus, other.findings[*change.milder]) : Json();
    return json;
  });
}

Json encounter_json(const Encounter& encounter) {
  return {{"paths", encounter.globs},
          {"on_demand", encounter.on_demand},
          {"both_sides", encounter.both_sides},
          {"one_side", encounter.one_side}};
}

// The rule as it is now, so that all four lists of a diff hold rules.
Json edits_json(const std::vector<diff::Edit>& edits, const results::DiffResult& result) {
  return array_of(edits, [&](const diff::Edit& edit) {
    Json json = rule_json(result.head.snapshot.corpus, {edit.head});
    json["before"] = rule_json(result.base.snapshot.corpus, {edit.base});
    json["moved"] = edit.moved;
    json["changes"] = array_of(edit.changes, [](const diff::Change& change) {
      return Json{{"aspect", diff::name_of(change.aspect)}, {"from", change.from}, {"to", change.to}};
    });
    return json;
  });
}

Json totals_json(const policy::Assessment& assessment) {
  return {{"commit", or_null(assessment.commit)},
          {"corpus_tree", assessment.snapshot.corpus_tree},
          {"score", rounded(assessment.score.value)},
          {"rule_count", assessment.score.rule_count},
          {"file_count", assessment.snapshot.corpus.files.size()}};
}

Json related_json(const std::vector<related::Entry>& entries, const Corpus& base, const Corpus& head) {
  return array_of(entries, [&](const related::Entry& entry) {
    const Json to = array_of(entry.to, [&](const related::Neighbour& neighbour) {
      Json json = rule_json(head, {neighbour.statement});
      json["basis"] = related::name_of(neighbour.basis);
      json["closeness"] = rounded(neighbour.closeness);
      json["reason"] = neighbour.reason;
      json["worth_reading"] = neighbour.is_worth_reading;
      return json;
    });
    return Json{
        {"rule", rule_json(entry.is_removed ? base : head, {entry.rule})}, {"removed", entry.is_removed}, {"to", to}};
  });
}

Json backings_json(const policy::Assessment& assessment, const Json& findings) {
  const auto side = [](Backing::Pick pick) {
    return pick == Backing::Pick::neither ? Json() : Json(pick == Backing::Pick::a ? "a" : "b");
  };
  Json backings = Json::array();
  for (const Json& finding : findings) {
    const auto known = assessment.backings.find(finding.at("id").get<std::string>());
    if (known == assessment.backings.end()) continue;
    const Backing& backing = known->second;
    backings.push_back({{"finding", known->first},
                        {"borne_out", side(backing.borne_out)},
                        {"evidence", backing.evidence.file.empty() ? Json() : place_json(backing.evidence)},
                        {"newer", side(backing.newer)},
                        {"commit", or_null(backing.commit)}});
  }
  return backings;
}

void fill(Json& json, const results::CheckResult& result) {
  const Snapshot& snapshot = result.subject.snapshot;
  json["status"] = name_of(result.status);
  json.update(totals_json(result.subject));
  json["min_score"] = result.subject.policy.config.min_score;
  json["unread"] = result.unread;
  json["findings"] = array_of(snapshot.findings, [&](const Finding& f) { return finding_json(snapshot.corpus, f); });
  json["backing"] = backings_json(result.subject, json.at("findings"));
  if (result.with_leads)
    json["leads"] = array_of(snapshot.leads, [&](const Finding& lead) { return finding_json(snapshot.corpus, lead); });
  json["accepted"] = array_of(result.subject.accepted,
                              [&](const policy::AcceptedFinding& f) { return accepted_json(snapshot.corpus, f); });
  json["diagnostics"] = diagnostics_json(snapshot.diagnostics);
}

void fill(Json& json, const results::DiffResult& result) {
  const Snapshot& base = result.base.snapshot;
  const Snapshot& head = result.head.snapshot;
  json["status"] = name_of(result.status);
  json["base"] = totals_json(result.base);
  json["head"] = totals_json(result.head);
  json["score_delta"] = rounded(result.score_delta);
  json["unread"] = result.unread;
  json["rules"]["added"] = rules_json(head.corpus, distinct_rules(head.corpus, result.diff.added));
  json["rules"]["removed"] = rules_json(base.corpus, distinct_rules(base.corpus, result.diff.removed));
  json["rules"]["changed"] = edits_json(result.diff.changed, result);
  json["rules"]["moved"] = edits_json(result.diff.moved, result);
  json["findings"]["introduced"] = finding_changes_json(result.diff.introduced, head, base);
  for (Json& finding : json["findings"]["introduced"]) {
    const auto spread = result.spread.find(finding["id"].get<std::string>());
    if (spread != result.spread.end()) finding["new_reach"] = array_of(spread->second, encounter_json);
  }
  json["backing"] = backings_json(result.head, json.at("findings").at("introduced"));
  json["findings"]["resolved"] = finding_changes_json(result.diff.resolved, base, head);
  json["findings"]["accepted"] = array_of(
      result.diff.accepted, [&](std::size_t index) { return accepted_json(head.corpus, result.head.accepted[index]); });
  json["related"] = related_json(result.related, base.corpus, head.corpus);
  json["policy"]["from"] = result.policy_from_base ? "base" : "head";
  json["policy"]["allowed_by"] = or_null(result.allowed_by);
  json["policy"]["changes"] = array_of(result.loosenings, [](const policy::Loosening& loosening) {
    Json change = place_json(loosening.place);
    change["kind"] = loosening.kind;
    change["description"] = loosening.description;
    change["rules"] = loosening.rules;
    return change;
  });
  json["diagnostics"] = diagnostics_json(result.diagnostics);
}

void fill(Json& json, const results::RulesResult& result) {
  const Snapshot& snapshot = result.subject.snapshot;
  json.update(totals_json(result.subject));
  json["files"] = array_of(snapshot.corpus.files, [](const RuleFile& file) {
    return Json{{"file", file.path},         {"format", file.format},
                {"scope", file.scope.globs}, {"activation", rcg::name_of(file.scope.activation)},
                {"agents", file.agents},     {"aliases", file.aliases}};
  });
  json["rules"] = rules_json(snapshot.corpus, distinct_rules(snapshot.corpus));
  if (result.with_statements) {
    json["statements"] = array_of(snapshot.corpus.statements, [](const Statement& statement) {
      Json item = copy_json(statement);
      item["text"] = statement.text;
      item["section"] = statement.section;
      item["is_rule"] = statement.is_rule;
      return item;
    });
  }
  json["diagnostics"] = diagnostics_json(snapshot.diagnostics);
}

void fill(Json& json, const results::ScoreResult& result) {
  const policy::Assessment& subject = result.subject;
  json.update(totals_json(subject));
  json["weight"] = rounded(subject.score.weight);
  json["by_type"] = Json::object();
  for (const auto& [type, part] : subject.score.by_type) {
    json["by_type"][std::string(rcg::name_of(type))] = {{"findings", part.findings}, {"weight", rounded(part.weight)}};
  }
  json["rules"] = array_of(shares_of(subject), [&](const RuleShare& entry) {
    Json rule = rule_json(subject.snapshot.corpus, entry.side);
    rule["share"] = rounded(entry.share);
    rule["score"] = rounded(1 - entry.share);
    return rule;
  });
  json["diagnostics"] = diagnostics_json(subject.snapshot.diagnostics);
}

void fill(Json& json, const results::IngestResult& result) {
  json["snapshots"] = array_of(result.entries, [](const results::IngestResult::Entry& entry) {
    return Json{{"commit", or_null(entry.commit)},
                {"corpus_tree", entry.corpus_tree},
                {"score", rounded(entry.score)},
                {"rule_count", entry.rule_count},
                {"finding_count", entry.finding_count}};
  });
  json["diagnostics"] = diagnostics_json(result.diagnostics);
}

void fill(Json& json, const results::ProposalResult& result) {
  const Corpus& corpus = result.subject.snapshot.corpus;
  json["status"] = name_of(result.status);
  json["score"] = rounded(result.subject.score.value);
  json["score_delta"] = rounded(result.subject.score.value - result.score_before);
  json["rules"] = rules_json(corpus, result.rules);
  json["related"] = related_json(result.related, corpus, corpus);
  json["findings"] = array_of(result.objections, [&](const results::ProposalResult::Objection& objection) {
    Json finding = finding_json(corpus, objection.finding);
    finding["options"] = array_of(objection.remedies, [](const results::Remedy& remedy) {
      return Json{{"option", remedy.option}, {"advice", remedy.advice}, {"wording", or_null(remedy.wording)}};
    });
    return finding;
  });
  json["diagnostics"] = diagnostics_json(result.diagnostics);
}

Json record_json(const results::RecordEntry& entry) {
  return {
      {"record", entry.record}, {"file", entry.file}, {"finding", entry.finding}, {"option", or_null(entry.option)}};
}

void fill(Json& json, const results::RecordsResult& result) {
  json["written"] = array_of(result.written, record_json);
  json["kept"] = array_of(result.kept, record_json);
  json["remaining"] = result.remaining;
  json["diagnostics"] = diagnostics_json(result.diagnostics);
}

void fill(Json& json, const results::AppliedResult& result) {
  json["branch"] = or_null(result.branch);
  json["commit"] = or_null(result.commit);
  json["applied"] = array_of(result.applied, record_json);
  json["diagnostics"] = diagnostics_json(result.diagnostics);
}

void fill(Json& json, const results::AcceptResult& result) {
  const auto entry_json = [](const config::Acceptance& entry) {
    return Json{{"id", or_null(entry.finding)}, {"type", or_null(entry.type)}, {"a", entry.a}, {"b", entry.b}};
  };
  json["file"] = result.file;
  json["accepted"] = array_of(result.added, entry_json);
  json["already_accepted"] = array_of(result.already, entry_json);
  json["pruned"] = array_of(result.pruned, entry_json);
  json["diagnostics"] = diagnostics_json(result.diagnostics);
}

}  // namespace

std::string to_json(const results::Result& result, const Options& /*options*/) {
  Json json;
  std::visit([&](const auto& answer) { fill(json, answer); }, result);
  return json_document(json);
}

}  // namespace rcg::report
