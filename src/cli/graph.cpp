#include "rcg/commands/graph.hpp"

#include <memory>

#include "cli/commands.hpp"
#include "cli/graph_options.hpp"
#include "rcg/report/graph.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct ExportOptions : GraphOptions {
  std::string action;
  commands::Export request;
};

}  // namespace

Action define_graph(Arguments& arguments) {
  const auto options = std::make_shared<ExportOptions>();
  options->format = "mermaid";
  arguments.choice("ACTION", options->action, {"export"}, "Print the graph");
  options->subject.declare(arguments);
  arguments.choice("--format", options->format, report::export_format_names(), "The graph's format (default: mermaid)");
  arguments.flag("--conflicts", options->request.conflicts_only, "Only the conflicts, and the rules in them");
  arguments.text("--repository", options->request.repository,
                 "Tells this repository from others in one database (default: its folder's name)", "NAME");
  options->declare_work(arguments);
  arguments.examples(
      "  rcg graph export --conflicts\n  rcg graph export --format graphviz | dot -Tsvg > rules.svg\n"
      "  rcg graph export --format cypher --repository shop/api | cypher-shell");
  return [options] {
    if (options->action.empty()) throw Error("say what to do: `rcg graph export`");
    options->request.state = options->subject.state;
    options->answer([&](engine::Workspace& workspace) {
      const results::ExportResult result = commands::export_graph(workspace, options->request);
      options->print_beside(result.graph.diagnostics);
      return report::render(result, options->format);
    });
    return Exit::passed;
  };
}

}  // namespace rcg::cli
