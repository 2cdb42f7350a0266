#include "rcg/commands/explain.hpp"

#include <set>

#include "commands/arguments/task_context.hpp"
#include "commands/loading/costs.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/lint/lint.hpp"

namespace rcg::commands {
namespace {

// A file outside the corpus may be one that should have been loaded.
explain::Presence presence_at(const Place& place, const results::ExplainResult& result) {
  const Corpus& corpus = result.subject.snapshot.corpus;
  const RuleFile* file = corpus.file(place.file);
  return file == nullptr ? explain::Presence::on_demand
                         : result.explanation.files[static_cast<std::size_t>(file - corpus.files.data())].presence;
}

bool bears_on_answer(const Diagnostic& diagnostic, const results::ExplainResult& result) {
  if (diagnostic.level == Level::error || diagnostic.code == "empty_corpus" || engine::is_model_gap(diagnostic) ||
      config::leaves_file_unread(diagnostic))
    return true;
  return (is_on_loading(diagnostic) || diagnostic.code == "unanalysed_text") &&
         presence_at(diagnostic.place, result) != explain::Presence::not_loaded;
}

// In the files that are loaded, and in those that the task calls for.
std::vector<Diagnostic> stale_in_answer(const results::ExplainResult& result) {
  std::set<std::string_view> asked_for;
  for (const explain::Firing& firing : result.explanation.rules)
    asked_for.insert(result.subject.snapshot.corpus.files[firing.file].path);
  std::vector<Diagnostic> stale;
  std::ranges::copy_if(result.subject.snapshot.diagnostics, std::back_inserter(stale), [&](const Diagnostic& each) {
    return !each.kind.empty() &&
           (asked_for.contains(each.place.file) || presence_at(each.place, result) == explain::Presence::loaded);
  });
  return stale;
}

}  // namespace

results::ExplainResult explain(engine::Workspace& workspace, const engine::State& state, const TaskContext& context) {
  const engine::Input input = workspace.input_naming_ignored(state);
  results::ExplainResult result{workspace.engine().assess(input)};
  const Snapshot& snapshot = result.subject.snapshot;
  result.explanation =
      explain::explain(snapshot.corpus, findings_for_agents(result.subject), work_of(context, result.subject),
                       extract::Extractor(result.subject.policy.glossary));
  std::ranges::copy_if(snapshot.diagnostics, std::back_inserter(result.diagnostics),
                       [&](const Diagnostic& diagnostic) { return bears_on_answer(diagnostic, result); });
  result.always_loaded = formats::always_loaded_bytes(snapshot.corpus.files);
  if (const std::string& agent = result.explanation.work.agent; !agent.empty())
    result.precedence = formats::describe_agent(agent).precedence;
  result.costs = costs_of(*input.files, snapshot.corpus, result.explanation.work);
  lint::add_diagnostics(result.subject, workspace.project_of(input));
  result.stale = stale_in_answer(result);
  return result;
}

}  // namespace rcg::commands
