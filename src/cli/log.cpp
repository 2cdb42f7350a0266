#include <memory>

#include "cli/commands.hpp"
#include "cli/history_options.hpp"

namespace rcg::cli {
namespace {

struct LogOptions {
  std::optional<std::string> range;
  bool first_parent = false;
  HistoryOptions history;
};

}  // namespace

Action define_log(Arguments& arguments) {
  const auto options = std::make_shared<LogOptions>();
  arguments.text("RANGE", options->range, "A..B, or a revision with all that leads to it (default: HEAD)");
  arguments.flag("--first-parent", options->first_parent, "Show each merged branch as one change");
  options->history.declare_all(arguments);
  options->history.declare(arguments);
  arguments.examples("  rcg log\n  rcg log v1.0..main --first-parent");
  return [options] {
    const HistoryOptions& history = options->history;
    return history.answer([&](engine::Workspace& workspace, const commands::Progress& progress) {
      return report::render(
          commands::log(workspace, {options->range.value_or("HEAD"), options->first_parent}, progress), history.format,
          history.for_report());
    });
  };
}

}  // namespace rcg::cli
