#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

namespace rcg::cli {

// A terminal gets one line that is redrawn, once the run proves long. A log gets a line now and then, if `forced`.
class ProgressMeter {
 public:
  explicit ProgressMeter(bool forced);
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;
  ~ProgressMeter() { erase(); }

  void update(std::string_view what, std::size_t done, std::size_t total);
  // The same for a line of any form. A `last` one is not held back.
  void show(std::string_view line, bool last);
  // Makes room on a terminal for other output.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  bool forced_;
  bool on_terminal_;
  bool shown_ = false;
  Clock::time_point due_;
};

}  // namespace rcg::cli
