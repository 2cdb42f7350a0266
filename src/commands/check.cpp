#include "rcg/commands/check.hpp"

#include "commands/review/change.hpp"
#include "rcg/lint/lint.hpp"

namespace rcg::commands {

results::CheckResult check(engine::Workspace& workspace, const engine::State& state) {
  const engine::Input input = workspace.input_naming_ignored(state);
  // Git looks for what is uncommitted while the rules are read.
  facts::Project project(workspace.project_of(input));
  project.look_back();
  engine::ParsedCorpus parsed = workspace.engine().parse(input);
  workspace.store().start_flush();
  results::CheckResult result{workspace.engine().analyse(std::move(parsed))};
  lint::add_diagnostics(result.subject, project);
  result.unread = count_unread(result.subject, nullptr, result.subject.snapshot.diagnostics);
  result.under_min_score = policy::is_under_min_score(result.subject);
  result.status = policy::status_of(result.subject);
  return result;
}

}  // namespace rcg::commands
