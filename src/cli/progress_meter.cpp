#include "cli/progress_meter.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "cli/output.hpp"

namespace rcg::cli {

ProgressMeter::ProgressMeter(bool forced)
    : forced_(forced),
      on_terminal_(isatty(STDERR_FILENO) == 1),
      due_(Clock::now() + std::chrono::seconds(forced ? 0 : 1)) {}

void ProgressMeter::update(std::string_view what, std::size_t done, std::size_t total) {
  show(fmt::format("{} {} of {}", what, done, total), done == total);
}

void ProgressMeter::show(std::string_view line, bool last) {
  if (!(forced_ || on_terminal_) || (Clock::now() < due_ && !(shown_ && last))) return;
  shown_ = true;
  due_ = Clock::now() + std::chrono::milliseconds(on_terminal_ ? 100 : 2000);
  print_aside(fmt::format("rcg: {}{}", line, on_terminal_ ? "\x1b[K\r" : "\n"));
}

void ProgressMeter::erase() {
  if (shown_ && on_terminal_) print_aside("\r\x1b[K");
  shown_ = false;
}

}  // namespace rcg::cli
