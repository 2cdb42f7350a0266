#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>
#include <utility>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_meter.hpp"
#include "rcg/commands/report.hpp"
#include "rcg/report/overview.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/escape.hpp"

namespace rcg::cli {
namespace {

struct ReportOptions : CommonOptions {
  Subject subject;
  commands::OverviewRequest request;
  std::optional<std::string> output;
  bool html = false;
  bool no_history = false;
};

void save_page(const std::string& file, const std::string& page) {
  std::ofstream stream(file, std::ios::binary);
  stream << page << std::flush;
  if (!stream) throw Error(fmt::format("cannot write {}: {}", file, std::generic_category().message(errno)));
  print_aside(fmt::format("Wrote {}\n", printable(file)));
}

}  // namespace

Action define_report(Arguments& arguments) {
  const auto options = std::make_shared<ReportOptions>();
  arguments.text("DIR", options->subject.path, "The corpus root (default: the whole work tree)");
  arguments.flag("--html", options->html, "One page that works offline; this is the default");
  arguments.text("-o,--output", options->output,
                 "Where to write it (default: stdout, or rcg-report.html if that is a terminal)", "FILE");
  options->subject.declare_state(arguments);
  arguments.text("--since", options->request.since, "Show the history after this revision only", "REV");
  arguments.flag("--no-history", options->no_history, "Leave the history out");
  arguments.exclusive("--since", "--no-history");
  arguments.repeated("--target", options->request.targets, "A path from the corpus root that the explorer must explain",
                     "FILE");
  arguments.text("--repository", options->request.name, "The page's title (default: the folder's name)", "NAME");
  options->declare_no_cache(arguments);
  arguments.examples("  rcg report --html -o rules.html\n  rcg report --html --rev main --since v1.0 > rules.html");
  return [options] {
    std::optional<std::string>& folder = options->subject.path;
    if (folder && !std::filesystem::is_directory(*folder)) {
      // `rcg report --html rules.html`
      if (!folder->ends_with(".html") || options->output) throw Error(fmt::format("'{}' is not a folder", *folder));
      options->output.swap(folder);
    }
    if (!options->output && isatty(STDOUT_FILENO) == 1) options->output = "rcg-report.html";
    options->request.state = options->subject.state;
    options->request.with_history = !options->no_history;
    engine::Workspace workspace(options->subject.location(), {.audience = engine::Audience::team}, !options->no_cache);
    options->print_answer(workspace, [&] {
      ProgressMeter meter(false);
      const auto progress = [&](std::size_t done, std::size_t total) { meter.update("commit", done, total); };
      std::string page = report::render_html(commands::overview(workspace, options->request, progress));
      meter.erase();
      if (options->output) save_page(*options->output, std::exchange(page, {}));
      return page;
    });
    return Exit::passed;
  };
}

}  // namespace rcg::cli
