#include "rcg/commands/check.hpp"

namespace rcg::commands {

results::ScoreResult score(engine::Workspace& workspace, const engine::State& state) {
  return {workspace.assess(state)};
}

}  // namespace rcg::commands
