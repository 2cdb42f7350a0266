#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace rcg::cli {
namespace {

struct DiffOptions {
  app::Comparison comparison;
  std::optional<std::string> second_revision;
  std::string policy_from = "head";
  Reporting reporting;
};

}  // namespace

Action define_diff(Arguments& arguments) {
  const auto options = std::make_shared<DiffOptions>();
  arguments.text("RANGE", options->comparison.range,
                 "A..B, A...B, or a revision to compare the work tree with (default: where this branch left the "
                 "default branch)");
  arguments.text("B", options->second_revision, "`A B` is the same as A..B");
  arguments.flag("--staged,--cached", options->comparison.staged, "Compare the index with HEAD, or with a revision");
  arguments.choice("--policy-from", options->policy_from, {"head", "base"},
                   "base: honour no acceptance, exclusion or loosened setting that the change adds");
  options->reporting.declare(arguments);
  options->reporting.declare_no_cache(arguments);
  arguments.examples("  rcg diff main...HEAD\n  rcg diff --staged\n  rcg diff HEAD~3 --format markdown");
  return [options] {
    app::Comparison comparison = options->comparison;
    comparison.policy_from_base = options->policy_from == "base";
    if (options->second_revision) comparison.range = comparison.range.value_or("") + ".." + *options->second_revision;
    return options->reporting.answer({},
                                     [&](app::Workspace& workspace) { return app::compare(workspace, comparison); });
  };
}

}  // namespace rcg::cli
