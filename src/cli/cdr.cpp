#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/config/input.hpp"

namespace rcg::cli {
namespace {

struct CdrOptions {
  std::string verb;
  std::optional<std::string> folder;
  std::optional<std::string> limit;
  std::optional<std::string> branch;
  Subject subject;
  Reporting reporting;
};

commands::RecordsRequest records_request(const CdrOptions& options) {
  if (options.verb.empty() && options.branch) throw Error("--branch is for `rcg cdr apply`");
  if (!options.verb.empty() && options.limit)
    throw Error("--limit is not for `rcg cdr apply`, which takes every chosen option");
  commands::RecordsRequest request{.branch = options.branch};
  if (options.folder) request.folder = *options.folder;
  if (options.limit) {
    const int limit = config::to_int(*options.limit).value_or(0);
    if (limit < 1) throw Error("--limit must be a whole number from 1 up");
    request.limit = static_cast<std::size_t>(limit);
  }
  return request;
}

}  // namespace

Action define_cdr(Arguments& arguments) {
  const auto options = std::make_shared<CdrOptions>();
  arguments.choice("VERB", options->verb, {"apply"},
                   "Commit the options that are ticked in the records, on a new branch");
  arguments.text("--dir", options->folder, "Where the records are, from the corpus root (default: .rcg/decisions)",
                 "DIR");
  arguments.text("--limit", options->limit, "The most records that may await a decision (default: 50)", "N");
  arguments.text("--branch", options->branch, "The branch for `apply` (default: rcg/cdr-NUMBER)", "NAME");
  options->subject.declare_root(arguments);
  options->reporting.declare_format(arguments);
  arguments.examples("  rcg cdr\n  rcg cdr apply --branch settle-rules");
  return [options] {
    const commands::RecordsRequest request = records_request(*options);
    return options->reporting.answer(options->subject.location(), [&](engine::Workspace& workspace) -> results::Result {
      if (options->verb.empty()) return commands::write_records(workspace, request);
      return commands::apply_records(workspace, request);
    });
  };
}

}  // namespace rcg::cli
