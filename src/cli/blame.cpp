#include <memory>

#include "cli/commands.hpp"
#include "cli/history_options.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct BlameOptions {
  std::optional<std::string> target;
  std::optional<std::string> revision;
  HistoryOptions history;
};

}  // namespace

Action define_blame(Arguments& arguments) {
  const auto options = std::make_shared<BlameOptions>();
  arguments.text("TARGET", options->target, "The id of a finding or rule, its first digits, or FILE:LINE");
  arguments.text("--rev", options->revision, "Start from a revision, not from the files on disk", "REV");
  options->history.declare(arguments);
  arguments.examples("  rcg blame 3f2a91c0\n  rcg blame AGENTS.md:12 --rev v1.0");
  return [options] {
    if (!options->target) throw Error("name a finding or rule by its id, or a rule as FILE:LINE");
    const HistoryOptions& history = options->history;
    return history.answer([&](engine::Workspace& workspace, const commands::Progress& progress) {
      return report::render(commands::blame(workspace, {*options->target, options->revision}, progress), history.format,
                            history.for_report());
    });
  };
}

}  // namespace rcg::cli
