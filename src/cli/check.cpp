#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/commands/committed.hpp"

namespace rcg::cli {
namespace {

struct CheckOptions : SubjectOptions {
  bool with_leads = false;
};

}  // namespace

Action define_check(Arguments& arguments) {
  const auto options = std::make_shared<CheckOptions>();
  options->subject.declare(arguments);
  arguments.fraction("--min-score", options->reporting.min_score, "Fail under this score (default: the setting)");
  options->reporting.declare_gate(arguments);
  options->reporting.declare_with(arguments);
  arguments.flag("--leads", options->with_leads, "Also list the pairs that a check suspects, but not enough to report");
  options->reporting.declare(arguments, Formats::for_ci_too);
  options->reporting.declare_no_cache(arguments);
  options->reporting.declare_models(arguments);
  arguments.examples(
      "  rcg check\n  rcg check services/api\n  rcg check --rev main --format json\n"
      "  rcg check --fail-on reported --turn-off twin_lines\n\n"
      "`rcg checks` lists every check and whether it fails the gate; `rcg checks NAME` explains one.");
  return [options] {
    return options->reporting.answer(options->subject.location(), [&](engine::Workspace& workspace) {
      results::CheckResult result = commands::check(workspace, options->subject.state);
      result.with_leads = options->with_leads;
      if (options->reporting.format == "markdown") commands::adopt_head_if_unchanged(workspace, result.subject);
      return result;
    });
  };
}

}  // namespace rcg::cli
