#include "cli/history_options.hpp"

#include <fmt/format.h>

#include "cli/output.hpp"
#include "cli/progress_meter.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {

void HistoryOptions::declare(Arguments& arguments) {
  arguments.choice("--format", format, {"text", "json"}, "The report's format (default: text)");
  declare_agent(arguments);
  declare_colour(arguments);
  arguments.flag("--progress", progress, "Show progress even if stderr is not a terminal");
  declare_stats(arguments);
  declare_no_cache(arguments);
}

Exit HistoryOptions::answer(const std::function<std::string(app::Workspace&, const app::Progress&)>& work) const {
  app::Workspace workspace({}, {.agent = agent}, !no_cache);
  print_answer(workspace, [&] {
    ProgressMeter meter(progress);
    return work(workspace, [&](std::size_t done, std::size_t total) { meter.update("commit", done, total); });
  });
  return Exit::passed;
}

Repository current_repository() { return app::Workspace({}, {}, false).repository(); }

std::filesystem::path own_program() {
  std::error_code without_proc;
  return std::filesystem::read_symlink("/proc/self/exe", without_proc);
}

void print_steps(const app::Steps& steps) {
  for (const std::string& step : steps) print_result(report::printable(step) + '\n');
}

void require_action(bool is_given, const std::string& option, const std::string& action, const std::string& wanted) {
  if (is_given && action != wanted) throw Error(fmt::format("{} goes with `{}`, not `{}`", option, wanted, action));
}

}  // namespace rcg::cli
