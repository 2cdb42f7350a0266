#pragma once

#include <deque>
#include <functional>
#include <future>
#include <mutex>

namespace rcg::engine {

// Has the other cores do jobs while the caller thinks of more. A thread lasts only while there is work.
class WorkQueue {
 public:
  using Job = std::function<void()>;

  // The caller joins in if too many wait.
  void add(Job job);
  // Joins in until all are done. Throws what a job threw.
  void finish();

 private:
  // Empty, if no more than `left_waiting` wait.
  Job next(std::size_t left_waiting, bool ends_thread);

  std::mutex mutex_;
  std::deque<Job> waiting_;
  unsigned running_ = 0;
  std::deque<std::future<void>> threads_;  // last, so that they end first
};

}  // namespace rcg::engine
