#include "cli/history_options.hpp"

#include <fmt/format.h>

#include "cli/output.hpp"
#include "cli/progress_meter.hpp"
#include "rcg/process/platform.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/escape.hpp"

namespace rcg::cli {

void HistoryOptions::declare(Arguments& arguments) {
  arguments.choice("--format", format, {"text", "json"}, "The report's format (default: text)");
  declare_agent(arguments);
  declare_colour(arguments);

  declare_stats(arguments);
  declare_no_cache(arguments);
  declare_models(arguments);
}

Exit HistoryOptions::answer(
    const std::function<std::string(engine::Workspace&, const commands::Progress&)>& work) const {
  engine::Workspace workspace({}, overrides(), !no_cache);
  print_with_usage(workspace, [&] {
    ProgressMeter meter(models.progress);
    return work(workspace, [&](std::size_t done, std::size_t total) { meter.update("commit", done, total); });
  });
  return Exit::passed;
}

Repository current_repository() { return engine::Workspace({}, {}, false).repository(); }

std::filesystem::path own_program() {
  try {
    return running_program();
  } catch (const std::filesystem::filesystem_error&) {
    return {};
  }
}

void print_steps(const commands::Steps& steps) {
  for (const std::string& step : steps) print_result(printable(step) + '\n');
}

void require_action(bool is_given, const std::string& option, const std::string& action, const std::string& wanted) {
  if (is_given && action != wanted) throw Error(fmt::format("{} goes with `{}`, not `{}`", option, wanted, action));
}

}  // namespace rcg::cli
