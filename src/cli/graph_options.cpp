#include "cli/graph_options.hpp"

#include "cli/output.hpp"

namespace rcg::cli {

void GraphOptions::declare_subject(Arguments& arguments) {
  subject.declare_root(arguments);
  subject.declare_state(arguments);
}

void GraphOptions::declare_work(Arguments& arguments) {
  declare_agent(arguments);
  declare_stats(arguments);
  declare_no_cache(arguments);
}

void GraphOptions::answer(const std::function<std::string(engine::Workspace&)>& work) const {
  engine::Workspace workspace(subject.location(), overrides(), !no_cache);
  print_with_usage(workspace, [&] { return work(workspace); });
}

void GraphOptions::print_beside(const std::vector<Diagnostic>& diagnostics) const {
  if (format == "json") return;
  for (const Diagnostic& diagnostic : diagnostics) print_diagnostic(diagnostic);
}

}  // namespace rcg::cli
