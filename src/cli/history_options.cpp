#include "cli/history_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "cli/output.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

// A terminal gets one line that is redrawn, once the run proves long. A log gets a line now and then.
class ProgressMeter {
 public:
  explicit ProgressMeter(bool forced) : forced_(forced), due_(Clock::now() + std::chrono::seconds(forced ? 0 : 1)) {}
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;
  ~ProgressMeter() {
    if (shown_ && on_terminal_) print_aside("\r\x1b[K");
  }

  void update(std::size_t done, std::size_t total) {
    if (!(forced_ || on_terminal_) || (Clock::now() < due_ && !(shown_ && done == total))) return;
    shown_ = true;
    due_ = Clock::now() + std::chrono::milliseconds(on_terminal_ ? 100 : 2000);
    print_aside(fmt::format("rcg: commit {} of {}{}", done, total, on_terminal_ ? "\x1b[K\r" : "\n"));
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool forced_;
  bool on_terminal_ = isatty(STDERR_FILENO) == 1;
  bool shown_ = false;
  Clock::time_point due_;
};

}  // namespace

void HistoryOptions::declare(Arguments& arguments) {
  arguments.choice("--format", format, {"text", "json"}, "The report's format (default: text)");
  declare_colour(arguments);
  arguments.flag("--progress", progress, "Show progress even if stderr is not a terminal");
  declare_stats(arguments);
  declare_no_cache(arguments);
}

Exit HistoryOptions::answer(const std::function<std::string(app::Workspace&, const app::Progress&)>& work) const {
  app::Workspace workspace({}, {}, !no_cache);
  print_answer(workspace, [&] {
    ProgressMeter meter(progress);
    return work(workspace, [&](std::size_t done, std::size_t total) { meter.update(done, total); });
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
