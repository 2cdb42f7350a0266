#include <map>

#include "commands/arguments/task_context.hpp"
#include "commands/loading/costs.hpp"
#include "rcg/commands/explain.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

bool says_why_unloaded(const Diagnostic& diagnostic) {
  const std::string& code = diagnostic.code;
  return diagnostic.place.line == 0 && (code.starts_with("unread_") || code == "shadowed" ||
                                        code == "excluded_by_agent" || code == "missing_trigger");
}

std::string why_unloaded(const RuleFile& file, const std::string& agent) {
  if (!agent.empty() && !file.agents.empty()) return "it is for " + join(file.agents, ", ");
  if (file.followed) return "only a file that is not loaded points to it";
  return file.binds_all ? "no agent finds it by itself; rcg holds them all to it" : "no known agent finds it by itself";
}

}  // namespace

results::AgentsResult agents(engine::Workspace& workspace, const engine::State& state, const std::string& target) {
  engine::Input input = workspace.input_naming_ignored(state);
  engine::ParsedCorpus parsed = workspace.engine().parse(input);
  engine::add_outside_rules(parsed);
  policy::Assessment subject{.snapshot = std::move(parsed.snapshot), .policy = std::move(parsed.policy)};
  Snapshot& snapshot = subject.snapshot;
  results::AgentsResult result{work_of({target}, subject), snapshot.corpus_tree};
  result.agents = costs_of(*input.files, snapshot.corpus, result.work);

  const auto is_loaded = [&](const std::string& path) {
    const RuleFile* file = snapshot.corpus.file(path);
    return file != nullptr && !file->agents.empty();
  };
  std::map<std::string, std::string> unloaded;
  for (const Diagnostic& each : snapshot.diagnostics) {
    if (says_why_unloaded(each) && !is_loaded(each.place.file)) unloaded.emplace(each.place.file, each.message);
  }
  // One agent's corpus lacks the files that are for the others.
  const bool is_narrowed = !std::exchange(input.agent, "").empty();
  const std::vector<RuleFile> files =
      is_narrowed ? workspace.engine().parse(input).snapshot.corpus.files : snapshot.corpus.files;
  for (const RuleFile& file : files) {
    if (!is_loaded(file.path)) unloaded.emplace(file.path, why_unloaded(file, result.work.agent));
  }
  for (const auto& [file, why] : unloaded) result.unloaded.push_back({file, why});

  config::apply_diagnostic_levels(subject.policy.config, snapshot.diagnostics);
  std::ranges::sort(snapshot.diagnostics);
  std::ranges::copy_if(snapshot.diagnostics, std::back_inserter(result.diagnostics), [&](const Diagnostic& each) {
    if (says_why_unloaded(each) && !is_loaded(each.place.file)) return false;
    return is_on_loading(each) || each.code == "empty_corpus" || config::leaves_file_unread(each);
  });
  return result;
}

}  // namespace rcg::commands
