
#include "rcg/commands/check.hpp"
#include "commands/review/change.hpp"
#include "rcg/lint/lint.hpp"

namespace rcg::commands {

results::CheckResult check(engine::Workspace& workspace, const engine::State& state) {
  const engine::Input input = workspace.input_naming_ignored(state);
  results::CheckResult result{workspace.engine().assess(input)};
  lint::add_diagnostics(result.subject, workspace.project_of(input));
  workspace.store().flush();
  result.unread = count_unread(result.subject, nullptr, result.subject.snapshot.diagnostics);
  result.under_min_score = policy::is_under_min_score(result.subject);
  result.status = policy::status_of(result.subject);
  return result;
}

}  // namespace rcg::commands
