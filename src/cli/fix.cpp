#include "rcg/commands/fix.hpp"

#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/report/fix.hpp"

namespace rcg::cli {
namespace {

struct FixOptions {
  Subject subject;
  CommonOptions common;
  bool is_dry_run = false;
};

}  // namespace

Action define_fix(Arguments& arguments) {
  const auto options = std::make_shared<FixOptions>();
  options->subject.declare_path(arguments);
  arguments.flag("--dry-run", options->is_dry_run, "Show the diff, and change nothing");
  options->common.declare_format(arguments, Formats::text_and_json);
  options->common.declare_no_cache(arguments);
  arguments.examples("  rcg fix --dry-run\n  rcg fix\n  rcg fix AGENTS.md");
  return [options] {
    engine::Workspace workspace(options->subject.location(), {}, !options->common.no_cache);
    options->common.print_answer(workspace, [&] {
      return report::render_fix(commands::fix(workspace, options->is_dry_run), options->common.format == "json");
    });
    return Exit::passed;
  };
}

}  // namespace rcg::cli
