#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/history_options.hpp"
#include "cli/output.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct InitOptions {
  bool baseline = false;
  bool notes = false;
  bool no_hook = false;
  bool no_workflow = false;
  std::optional<std::string> action;
  CommonOptions common;
};

commands::Steps standing_of(const policy::Assessment& today) {
  const auto blocking = std::ranges::count_if(today.snapshot.findings, &Finding::blocking);
  commands::Steps steps{"", fmt::format("rule files: {}, rules: {}, blocking findings: {}",
                                        today.snapshot.corpus.files.size(), today.score.rule_count, blocking)};
  if (blocking > 0) {
    steps.emplace_back("They stop no commit. `rcg check` shows them, and `rcg init --baseline` accepts them all.");
  }
  return steps;
}

}  // namespace

Action define_init(Arguments& arguments) {
  const auto options = std::make_shared<InitOptions>();
  arguments.flag("--baseline", options->baseline, "Accept today's findings, so that `rcg check` passes too");
  arguments.flag("--notes", options->notes, "Also keep refs/notes/rcg current after each commit");
  arguments.flag("--no-hook", options->no_hook, "Install no hook");
  arguments.flag("--no-workflow", options->no_workflow, "Write no GitHub workflow");
  arguments.text("--action", options->action, "The Action that the workflow uses", "OWNER/REPOSITORY@REF");
  options->common.declare_agent(arguments);
  arguments.exclusive("--notes", "--no-hook");
  arguments.exclusive("--action", "--no-workflow");
  arguments.examples("  rcg init\n  rcg init --baseline --no-workflow");
  return [options] {
    engine::Workspace workspace({}, {.agent = options->common.agent});
    const Repository& repository = workspace.repository();
    // Whatever is wrong with the arguments or the settings shows before anything is written.
    if (options->action) commands::require_action_name(*options->action);
    policy::Assessment today = workspace.assess({});

    print_steps(commands::write_config(repository));
    if (!options->no_hook) print_steps(commands::install_hooks(repository, own_program(), options->notes));
    if (!options->no_workflow) print_steps(commands::write_workflow(repository, options->action));
    if (options->baseline) {
      const results::AcceptResult accepted = commands::accept(workspace, {.all = true});
      print_steps({accepted.added.empty()
                       ? "found nothing to accept"
                       : fmt::format("accepted today's findings in {}: {}", accepted.file, accepted.added.size())});
      for (const Diagnostic& diagnostic : accepted.diagnostics) print_diagnostic(diagnostic);
      today = workspace.assess({});
    }
    print_store_notes(workspace);
    print_steps(standing_of(today));
    print_steps({"Commit the new files. Hooks are not cloned, so each clone runs `rcg hook install` once."});
    return Exit::passed;
  };
}

}  // namespace rcg::cli
