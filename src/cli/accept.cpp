#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct AcceptOptions : SubjectOptions {
  commands::AcceptRequest request;
  std::optional<std::string> reason;
};

}  // namespace

Action define_accept(Arguments& arguments) {
  const auto options = std::make_shared<AcceptOptions>();
  arguments.list("ID", options->request.ids, "Findings, by the id in brackets or its first digits");
  arguments.text("--reason", options->reason, "Why they are intended", "TEXT");
  arguments.flag("--all", options->request.all, "Accept every finding that lowers the score, as a baseline");
  arguments.flag("--prune", options->request.prune, "Delete the acceptances that match no finding");
  options->subject.declare_root(arguments);
  options->reporting.declare_format(arguments, Formats::markdown_too);
  options->reporting.declare_agent(arguments);
  options->reporting.declare_with(arguments);
  options->reporting.declare_models(arguments);
  arguments.examples(
      "  rcg accept 3f2a91c0 --reason \"Libraries and apps differ on purpose\"\n  rcg accept --all\n  rcg accept "
      "--prune");
  return [options] {
    commands::AcceptRequest& request = options->request;
    if (request.ids.empty() && !request.all && !request.prune)
      throw Error("name a finding's id, or give --all or --prune");
    if (options->reporting.models.session.dry_run)
      throw Error("accept has no dry run; `rcg check --dry-run` counts the same calls");
    if (options->reason || !request.ids.empty()) request.reason = options->reason.value_or("");
    return options->reporting.answer(options->subject.location(), [&](engine::Workspace& workspace) {
      return commands::accept(workspace, request);
    });
  };
}

}  // namespace rcg::cli
