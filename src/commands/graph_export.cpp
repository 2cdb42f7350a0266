#include "commands/graph/assessed_graph.hpp"
#include "rcg/commands/graph.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

std::string usual_name(const engine::Workspace& workspace) {
  const std::filesystem::path top =
      workspace.has_work_tree() ? workspace.repository().location().work_tree : workspace.root_on_disk();
  const std::string name = (top / "").parent_path().filename().string();
  return workspace.root().empty() ? name : name + '/' + workspace.root();
}

}  // namespace

results::ExportResult export_graph(engine::Workspace& workspace, const Export& request) {
  if (request.repository && trim(*request.repository).empty()) throw Error("the repository's name is empty");
  const policy::Assessment subject = workspace.assess(request.state);
  graph::PropertyGraph graph = graph::property_graph(subject.snapshot, graph_of(subject));
  if (request.conflicts_only) graph = graph::conflicts_of(graph);
  for (const Diagnostic& gap : gaps_in(subject.snapshot)) graph.diagnostics.push_back(gap);
  return {request.repository.value_or(usual_name(workspace)), subject.commit, subject.snapshot.corpus_tree,
          std::move(graph)};
}

}  // namespace rcg::commands
