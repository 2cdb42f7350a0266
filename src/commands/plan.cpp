#include "commands/graph/assessed_graph.hpp"
#include "rcg/commands/analysis.hpp"
#include "rcg/policy/gate.hpp"

namespace rcg::commands {

results::PlanResult plan(engine::Workspace& workspace, const engine::State& state) {
  const AssessedGraph subject(workspace.assess(state));
  results::PlanResult result{subject.basis(), graph::plan(subject.graph)};
  result.status = result.plan.cycles.empty() ? policy::status_of(result.diagnostics) : policy::Status::fail;
  return result;
}

}  // namespace rcg::commands
