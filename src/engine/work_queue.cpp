#include "engine/work_queue.hpp"

#include <chrono>
#include <utility>

#include "rcg/process/background.hpp"
#include "rcg/process/parallel.hpp"
#include "rcg/process/platform.hpp"

namespace rcg::engine {
namespace {

// Each holds a file's passages.
constexpr std::size_t kMostWaiting = 32;

}  // namespace

void WorkQueue::add(std::size_t size, Job job) {
  std::unique_lock lock(mutex_);
  waiting_.emplace(size, std::move(job));
  const bool has_idle_core = running_ + 1 < usable_cores();
  if (has_idle_core) ++running_;
  lock.unlock();
  if (has_idle_core) {
    // A thread that has ended keeps its stack until it is joined.
    while (!threads_.empty() && threads_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      std::future<void> ended = std::move(threads_.front());
      threads_.pop_front();
      ended.get();
    }
    threads_.push_back(in_background([this] {
      expect_many_allocations();
      while (const Job each = next(0, true)) each();
    }));
  }
  if (const Job surplus = next(kMostWaiting, false)) surplus();
}

void WorkQueue::finish() {
  while (const Job each = next(0, false)) each();
  for (std::future<void>& thread : std::exchange(threads_, {})) thread.get();
}

WorkQueue::Job WorkQueue::next(std::size_t left_waiting, bool ends_thread) {
  const std::lock_guard lock(mutex_);
  if (waiting_.size() <= left_waiting) {
    if (ends_thread) --running_;
    return {};
  }
  return std::move(waiting_.extract(waiting_.begin()).mapped());
}

}  // namespace rcg::engine
