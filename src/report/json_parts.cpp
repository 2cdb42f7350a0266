#include "report/json_parts.hpp"

namespace rcg::report {

Json statement_json(const Statement& statement) {
  Json json = place_json(statement.place);
  json["column"] = statement.column;
  json["end_column"] = statement.end_column;
  json["kind"] = rcg::name_of(statement.kind);
  json["id"] = or_null(statement.id);
  return json;
}

Json copy_json(const Statement& statement) {
  Json json = statement_json(statement);
  json["scope"] = statement.scope->globs;
  return json;
}

Json rule_json(const Corpus& corpus, const Side& side) {
  const Statement& rule = corpus.statements[side.statement];
  const RuleFile* file = corpus.file(rule.place.file);
  Json json = copy_json(rule);
  json["text"] = rule.text;
  json["modality"] = rcg::name_of(rule.modality);
  json["action"] = rule.action;
  json["action_class"] = rule.action_class;
  json["conditions"] = rule.conditions;
  json["entities"] = rule.entities;
  json["tags"] = rule.tags;
  json["activation"] = rcg::name_of(rule.scope->activation);
  json["section"] = rule.section;
  json["format"] = file == nullptr ? Json() : Json(file->format);
  json["name"] = or_null(rule.declared->name);
  json["priority"] = rule.declared->priority ? Json(*rule.declared->priority) : Json();
  json["supersedes"] = rule.declared->supersedes;
  json["confidence"] = rounded(rule.confidence);
  json["copies"] = array_of(side.copies, [&](std::size_t copy) { return copy_json(corpus.statements[copy]); });
  return json;
}

Json finding_json(const Corpus& corpus, const Finding& finding) {
  Json json;
  json["id"] = finding.id;
  json["type"] = rcg::name_of(finding.type);
  json["pass"] = rcg::name_of(finding.pass);
  json["check"] = finding.check;
  json["severity"] = rcg::name_of(finding.severity);
  json["blocking"] = finding.blocking;
  json["confidence"] = rounded(finding.confidence);
  json["weight"] = rounded(finding.weight);
  json["drift"] = finding.drift;
  json["agents"] = finding.agents;
  json["a"] = rule_json(corpus, finding.a);
  json["b"] = rule_json(corpus, finding.b);
  json["witness"] = finding.witness;
  json["reason"] = finding.reason;
  json["outright"] = finding.is_outright;
  if (finding.pass == Pass::review) json["due"] = finding.is_due;
  if (!finding.doubt.empty()) json["doubt"] = finding.doubt;
  if (!finding.model.empty()) json["model"] = finding.model;
  return json;
}

Json diagnostics_json(const std::vector<Diagnostic>& diagnostics) {
  return array_of(diagnostics, [](const Diagnostic& diagnostic) {
    Json json = place_json(diagnostic.place);
    json["level"] = rcg::name_of(diagnostic.level);
    json["code"] = diagnostic.code;
    json["message"] = diagnostic.message;
    if (!diagnostic.kind.empty()) json["kind"] = diagnostic.kind;
    if (!diagnostic.evidence.file.empty()) json["evidence"] = place_json(diagnostic.evidence);
    for (const Correction& each : diagnostic.corrections) {
      json["corrections"].push_back({{"line", each.line},
                                     {"column", each.column},
                                     {"end_line", each.end_line},
                                     {"end_column", each.end_column},
                                     {"was", each.was},
                                     {"replacement", each.replacement}});
    }
    return json;
  });
}

std::string json_text(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

std::string json_document(const Json& fields) {
  constexpr int kSchema = 1;
  Json json{{"schema", kSchema}};
  json.update(fields);
  return json_text(json);
}

}  // namespace rcg::report
