#include <fmt/format.h>

#include <limits>
#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct CdrOptions : SubjectOptions {
  std::string action;
  std::optional<std::string> folder;
  std::size_t limit = 0;  // not given
  std::optional<std::string> branch;
};

commands::RecordsRequest records_request(const CdrOptions& options) {
  if (options.action.empty() && options.branch) throw Error("--branch is for `rcg cdr apply`");
  if (!options.action.empty() && options.limit > 0)
    throw Error("--limit is not for `rcg cdr apply`, which takes every chosen option");
  commands::RecordsRequest request{.branch = options.branch};
  if (options.folder) request.folder = *options.folder;
  if (options.limit > 0) request.limit = options.limit;
  return request;
}

}  // namespace

Action define_cdr(Arguments& arguments) {
  const auto options = std::make_shared<CdrOptions>();
  arguments.choice("ACTION", options->action, {"apply"},
                   "Commit the options that are ticked in the records, on a new branch");
  arguments.text("--dir", options->folder, "Where the records are, from the corpus root (default: .rcg/decisions)",
                 "DIR");
  arguments.bounded(
      "--limit", options->limit, 1, std::numeric_limits<int>::max(),
      fmt::format("The most records that may await a decision (default: {})", commands::RecordsRequest().limit));
  arguments.text("--branch", options->branch, "The branch for `apply` (default: rcg/cdr-NUMBER)", "NAME");
  options->subject.declare_root(arguments);
  options->reporting.declare_format(arguments, Formats::markdown_too);
  options->reporting.declare_agent(arguments);
  arguments.examples("  rcg cdr\n  rcg cdr apply --branch settle-rules");
  return [options] {
    const commands::RecordsRequest request = records_request(*options);
    return options->reporting.answer(options->subject.location(), [&](engine::Workspace& workspace) -> results::Result {
      if (options->action.empty()) return commands::write_records(workspace, request);
      return commands::apply_records(workspace, request);
    });
  };
}

}  // namespace rcg::cli
