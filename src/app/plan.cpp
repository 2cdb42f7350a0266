#include "app/gate.hpp"
#include "app/graph_subject.hpp"
#include "rcg/app/analysis.hpp"

namespace rcg::app {

report::PlanResult plan(Workspace& workspace, const State& state) {
  const GraphSubject subject(rules(workspace, state).subject);
  report::PlanResult result{subject.basis(), graph::plan(subject.graph)};
  result.status = result.plan.cycles.empty() ? status_of(result.diagnostics) : report::Status::fail;
  return result;
}

}  // namespace rcg::app
