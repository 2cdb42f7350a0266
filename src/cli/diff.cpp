#include <memory>

#include "cli/commands.hpp"
#include "cli/judge_options.hpp"
#include "cli/options.hpp"
#include "rcg/commands/committed.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

struct DiffOptions {
  commands::Comparison comparison;
  std::optional<std::string> second_revision;
  std::string policy_from = "head";
  std::optional<std::string> allowed_by;
  bool merge = false;
  JudgeOptions judge;
  Reporting reporting;
};

results::DiffResult diff_of_merge(engine::Workspace& workspace, const DiffOptions& options,
                                  const commands::Comparison& comparison) {
  const std::optional<std::string>& first = options.comparison.range;
  if (!first || has_text(*first, ".."))
    throw Error("--merge takes one or two revisions: `rcg diff --merge main topic`");
  return commands::compare_with_merge(workspace, options.second_revision ? *first : "HEAD",
                                      options.second_revision.value_or(*first), comparison);
}

}  // namespace

Action define_diff(Arguments& arguments) {
  const auto options = std::make_shared<DiffOptions>();
  arguments.text("RANGE", options->comparison.range,
                 "A..B, A...B, or a revision to compare the work tree with (default: where this branch left the "
                 "default branch)");
  arguments.text("B", options->second_revision, "`A B` is the same as A..B");
  arguments.flag("--staged,--cached", options->comparison.staged, "Compare the index with HEAD, or with a revision");
  arguments.flag("--merge", options->merge, "Compare A (default: HEAD) with what merging B into it would give");
  arguments.exclusive("--merge", "--staged");
  arguments.choice("--policy-from", options->policy_from, {"head", "base"},
                   "base: honour no acceptance, exclusion or loosened setting that the change adds");
  arguments.text("--allowed-by", options->allowed_by,
                 "With --policy-from base: this maintainer has approved the head, so its acceptances count. For CI, "
                 "which must have checked that",
                 "NAME");
  options->judge.declare(arguments, "--review",
                         "Have this model, or `command`, read the change first; nothing is recorded");
  options->reporting.declare(arguments, Formats::for_ci_too);
  options->reporting.declare_gate(arguments);
  options->reporting.declare_with(arguments);
  options->reporting.declare_no_cache(arguments);
  options->reporting.declare_models(arguments);
  arguments.examples("  rcg diff main...HEAD\n  rcg diff --staged\n  rcg diff HEAD~3 --format markdown");
  return [options] {
    commands::Comparison comparison = options->comparison;
    comparison.policy_from_base = options->policy_from == "base";
    // An unset variable in a script names nobody, and so allows nothing.
    comparison.allowed_by = trim(options->allowed_by.value_or(""));
    if (options->allowed_by && !comparison.policy_from_base)
      throw Error("--allowed-by needs --policy-from base; without that, a change's acceptances count anyway");
    comparison.judge = options->judge.choose(options->reporting.models);
    comparison.task_tokens = options->judge.task_tokens;
    if (comparison.range == "" || options->second_revision == "")
      throw Error("a revision is empty: name a branch, tag or commit");
    if (options->second_revision) comparison.range = comparison.range.value_or("") + ".." + *options->second_revision;
    return options->reporting.answer({}, [&](engine::Workspace& workspace) {
      results::DiffResult result =
          options->merge ? diff_of_merge(workspace, *options, comparison) : commands::compare(workspace, comparison);
      if (options->reporting.format == "markdown") commands::adopt_head_if_unchanged(workspace, result.head);
      return result;
    });
  };
}

}  // namespace rcg::cli
