#include "rcg/process/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <thread>
#include <vector>

#include "rcg/process/background.hpp"

namespace rcg {

std::size_t usable_cores() {
  // Each has its own buffers and caches to fill, and one thread cannot hand out work quickly enough for more.
  constexpr std::size_t kMostThreads = 8;
  static const std::size_t cores = std::min<std::size_t>(std::thread::hardware_concurrency(), kMostThreads);
  return cores;
}

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::exception_ptr> failures(count);
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        failures[index] = std::current_exception();
        next = count;
      }
    }
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < std::min(count, usable_cores()); ++i) helpers.push_back(in_background(take_turns));
  take_turns();
  helpers.clear();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace rcg
