#include <algorithm>

#include "rcg/support/tokens.hpp"
#include "report/explain_formats.hpp"
#include "report/json_parts.hpp"

namespace rcg::report {
namespace {

Json work_json(const explain::Work& work) {
  return {{"target", or_null(work.target)}, {"task", or_null(work.task)}, {"agent", or_null(work.agent)}};
}

Json cited_json(const Statement& rule) {
  Json json = statement_json(rule);
  json["text"] = rule.text;
  json["modality"] = rule.id.empty() ? Json() : Json(rcg::name_of(rule.modality));
  return json;
}

Json loading_json(const Corpus& corpus, const explain::Loading& loading) {
  const RuleFile& file = corpus.files[loading.file];
  return {{"file", file.path},        {"presence", explain::name_of(loading.presence)}, {"why", loading.why},
          {"agents", loading.agents}, {"description", or_null(file.description)},       {"bytes", file.bytes}};
}

Json firing_json(const results::ExplainResult& result, const explain::Firing& firing) {
  const Corpus& corpus = result.subject.snapshot.corpus;
  const explain::Loading& loading = result.explanation.files[firing.file];
  Json json = rule_json(corpus, {firing.rule});
  json["rank"] = firing.rank;
  json["standing"] = explain::name_of(firing.standing);
  json["presence"] = explain::name_of(loading.presence);
  json["why"] = loading.why;
  json["match"] = or_null(firing.match);
  json["open_conditions"] = firing.conditions;
  json["overridden_by"] = array_of(firing.overridden_by, [&](const explain::Override& override) {
    Json winner = cited_json(corpus.statements[override.winner]);
    winner.update(
        {{"basis", rcg::name_of(override.basis)}, {"partial", override.is_partial}, {"finding", override.finding}});
    return winner;
  });
  return json;
}

Json costs_json(const explain::AgentCosts& costs) {
  const explain::Totals& totals = costs.totals;
  Json json{{"agent", costs.agent}, {"title", costs.title}};
  for (const auto& [name, bytes] :
       {std::pair("total", totals.certain), std::pair("always", totals.always),
        std::pair("descriptions", totals.descriptions), std::pair("by_path", totals.by_path),
        std::pair("on_demand", totals.on_demand), std::pair("cut_off", totals.cut_off)}) {
    json["tokens"][name] = tokens_in(bytes);
    json["bytes"][name] = bytes;
  }
  return json;
}

Json use_json(const explain::Use& use) {
  const Load& load = use.load;
  return {{"file", use.file},
          {"format", use.format},
          {"when", explain::name_of(use.when)},
          {"why", use.why},
          {"globs", load.scope.globs},
          {"through", load.import.file.empty() ? Json() : place_json(load.import)},
          {"bytes", use.size.bytes},
          {"tokens", tokens_in(use.size.bytes)},
          {"description_bytes", use.description_bytes},
          {"description_tokens", tokens_in(use.description_bytes)},
          {"cut_at", load.cut_at > 0 ? Json(load.cut_at) : Json()},
          {"cut_bytes", use.size.cut_bytes}};
}

}  // namespace

std::string explanation_json(const results::ExplainResult& result) {
  const Corpus& corpus = result.subject.snapshot.corpus;
  const explain::Explanation& explanation = result.explanation;
  Json json = work_json(explanation.work);
  json["corpus_tree"] = result.subject.snapshot.corpus_tree;
  json["files"] = array_of(explanation.files, [&](const auto& loading) { return loading_json(corpus, loading); });
  json["rules"] = array_of(explanation.rules, [&](const auto& firing) { return firing_json(result, firing); });
  json["set_aside"] = array_of(explanation.set_aside, [&](const explain::SetAside& aside) {
    Json rule = rule_json(corpus, {aside.rule});
    rule["why"] = aside.why;
    return rule;
  });
  json["unresolved"] = array_of(explanation.disagreements, [&](const Finding& finding) {
    Json disagreement = finding_json(corpus, finding);
    disagreement["accepted"] = acceptance_of(result, finding) != nullptr;
    return disagreement;
  });
  json["always_loaded"] = result.always_loaded;
  json["precedence"] = or_null(result.precedence);
  json["costs"] = array_of(result.costs, costs_json);
  json["stale"] = diagnostics_json(result.stale);
  json["diagnostics"] = diagnostics_json(result.diagnostics);
  return json_document(json);
}

std::string agents_json(const results::AgentsResult& result) {
  Json json{{"target", or_null(result.work.target)},
            {"agent", or_null(result.work.agent)},
            {"corpus_tree", result.corpus_tree},
            {"bytes_per_token", kBytesPerToken}};
  json["agents"] = array_of(result.agents, [](const explain::AgentCosts& costs) {
    Json agent = costs_json(costs);
    agent["files"] = array_of(costs.uses, use_json);
    return agent;
  });
  json["not_loaded"] = array_of(result.unloaded, [](const results::AgentsResult::Unloaded& unloaded) {
    return Json{{"file", unloaded.file}, {"why", unloaded.why}};
  });
  json["diagnostics"] = diagnostics_json(result.diagnostics);
  return json_document(json);
}

std::string classification_json(const explain::Classification& result) {
  Json json{{"label", explain::name_of(result.label)}};
  json["steps"] = array_of(steps_of(result), [](const NamedStep& named) {
    return Json{{"step", named.name},
                {"question", named.question},
                {"answer", explain::name_of(named.step.answer)},
                {"reason", or_null(named.step.reason)}};
  });
  json["a"] = cited_json(result.a);
  json["b"] = cited_json(result.b);
  json["winner"] = result.basis ? cited_json(result.a_wins ? result.a : result.b) : Json();
  json["basis"] = result.basis ? Json(rcg::name_of(*result.basis)) : Json();
  json["confidence"] = result.confidence ? Json(rounded(*result.confidence)) : Json();
  json.update(work_json(result.work));
  return json_document(json);
}

}  // namespace rcg::report
