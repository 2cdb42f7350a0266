#include "rcg/commands/analysis.hpp"

#include <memory>

#include "cli/commands.hpp"
#include "cli/graph_options.hpp"
#include "rcg/report/analysis.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct AnalysisOptions : GraphOptions {
  std::optional<std::string> argument;
  std::optional<double> target;
  std::vector<std::string> relations;

  void declare(Arguments& arguments) {
    declare_subject(arguments);
    declare_report(arguments);
  }

  void declare_report(Arguments& arguments) {
    declare_format(arguments, Formats::text_and_json);
    declare_all(arguments);
    declare_colour(arguments);
    declare_work(arguments);
  }

  template <class Question>
  Exit print(const Question& question) const {
    Exit exit = Exit::passed;
    answer([&](engine::Workspace& workspace) {
      auto result = question(workspace);
      exit = exit_for(result);
      return report::render_analysis(std::move(result), format, for_report());
    });
    return exit;
  }
};

}  // namespace

Action define_impact(Arguments& arguments) {
  const auto options = std::make_shared<AnalysisOptions>();
  arguments.text(
      "TARGET", options->argument,
      "A rule's id, FILE, FILE:LINE, FILE:FIRST-LAST, A..B, A...B, or a revision to compare the work tree with");
  options->declare(arguments);
  arguments.examples("  rcg impact AGENTS.md:12\n  rcg impact KYC-1\n  rcg impact main...HEAD");
  return [options] {
    return options->print([&](engine::Workspace& workspace) {
      return commands::impact(workspace, options->subject.state, options->argument.value_or(""));
    });
  };
}

Action define_plan(Arguments& arguments) {
  const auto options = std::make_shared<AnalysisOptions>();
  options->subject.declare(arguments);
  options->declare_report(arguments);
  arguments.examples("  rcg plan\n  rcg plan --format json | jq '.parallel_groups | map(map(.name))'");
  return [options] {
    return options->print(
        [&](engine::Workspace& workspace) { return commands::plan(workspace, options->subject.state); });
  };
}

Action define_coverage(Arguments& arguments) {
  const auto options = std::make_shared<AnalysisOptions>();
  arguments.text("DOCUMENT", options->argument, "The Markdown or text file that the rules were written from");
  arguments.fraction("--target", options->target, "Fail under this share of paragraphs (default: 0.95)");
  options->declare(arguments);
  arguments.examples("  rcg coverage POLICY.md\n  rcg coverage CONTRIBUTING.md --target 0.5 --all");
  return [options] {
    if (!options->argument) throw Error("name the document: `rcg coverage POLICY.md`");
    return options->print([&](engine::Workspace& workspace) {
      return commands::coverage(workspace, options->subject.state, *options->argument,
                                options->target.value_or(commands::kDefaultCoverageTarget));
    });
  };
}

Action define_rollup(Arguments& arguments) {
  const auto options = std::make_shared<AnalysisOptions>();
  arguments.text("RESULTS", options->argument, R"(A JSON file such as [{"rule": "ID", "status": "fail"}])");
  arguments.repeated("--by", options->relations, "Make clusters by these relations only (default: all)",
                     "RELATION,...");
  options->declare(arguments);
  arguments.examples("  rcg rollup results.json\n  rcg rollup results.json --by depends_on,conflicts_with");
  return [options] {
    if (!options->argument) throw Error("name the file of results: `rcg rollup results.json`");
    return options->print([&](engine::Workspace& workspace) {
      return commands::rollup(workspace, options->subject.state, *options->argument, options->relations);
    });
  };
}

}  // namespace rcg::cli
