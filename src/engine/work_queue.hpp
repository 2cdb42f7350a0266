#pragma once

#include <deque>
#include <functional>
#include <future>
#include <map>
#include <mutex>

namespace rcg::engine {

// Has the other cores do jobs while the caller thinks of more. A thread lasts only while there is work.
class WorkQueue {
 public:
  using Job = std::function<void()>;

  // The largest go first, so that all cores end together. The caller joins in if too many wait.
  void add(std::size_t size, Job job);
  // Joins in until all are done. Throws what a job threw.
  void finish();

 private:
  // Empty, if no more than `left_waiting` wait.
  Job next(std::size_t left_waiting, bool ends_thread);

  std::mutex mutex_;
  std::multimap<std::size_t, Job, std::greater<>> waiting_;
  unsigned running_ = 0;
  std::deque<std::future<void>> threads_;  // last, so that they end first
};

}  // namespace rcg::engine
