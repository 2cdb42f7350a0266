#include "rcg/commands/explain.hpp"

#include <array>

#include "commands/arguments/task_context.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

constexpr std::array loading_codes{"broken_import",    "excluded_by_agent", "import_not_followed", "import_too_deep",
                                   "missing_trigger",  "shadowed",          "truncated",           "unanalysed_text",
                                   "unread_extension", "unread_folder",     "unread_name",         "ignored_file",
                                   "untracked_files"};

bool bears_on_answer(const Diagnostic& diagnostic, const results::ExplainResult& result) {
  if (diagnostic.level == Level::error || diagnostic.code == "empty_corpus" || engine::is_model_gap(diagnostic) ||
      config::leaves_file_unread(diagnostic))
    return true;
  if (!contains(loading_codes, diagnostic.code)) return false;
  const Corpus& corpus = result.subject.snapshot.corpus;
  const RuleFile* file = corpus.file(diagnostic.place.file);
  return file == nullptr || result.explanation.files[static_cast<std::size_t>(file - corpus.files.data())].presence !=
                                explain::Presence::not_loaded;
}

}  // namespace

results::ExplainResult explain(engine::Workspace& workspace, const engine::State& state, const TaskContext& context) {
  results::ExplainResult result{workspace.engine().assess(workspace.input_naming_ignored(state))};
  const Snapshot& snapshot = result.subject.snapshot;
  result.explanation =
      explain::explain(snapshot.corpus, findings_for_agents(result.subject), work_of(context, result.subject),
                       extract::Extractor(result.subject.policy.glossary));
  std::ranges::copy_if(snapshot.diagnostics, std::back_inserter(result.diagnostics),
                       [&](const Diagnostic& diagnostic) { return bears_on_answer(diagnostic, result); });
  result.always_loaded = formats::always_loaded_bytes(snapshot.corpus.files);
  if (const std::string& agent = result.explanation.work.agent; !agent.empty())
    result.precedence = formats::describe_agent(agent).precedence;
  return result;
}

}  // namespace rcg::commands
