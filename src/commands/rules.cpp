#include "rcg/commands/check.hpp"

namespace rcg::commands {

results::RulesResult rules(engine::Workspace& workspace, const engine::State& state, bool with_statements) {
  return {workspace.engine().assess(workspace.input_naming_ignored(state)), with_statements};
}

}  // namespace rcg::commands
