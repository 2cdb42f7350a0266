#pragma once

#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <vector>

#include "rcg/extract/extractor.hpp"

namespace rcg::engine {

// Has the other cores extract statements while the caller finds and parses more files.
class ExtractionQueue {
 public:
  using Job = std::function<void(const extract::Extractor&)>;

  explicit ExtractionQueue(Glossary glossary) : glossary_(std::move(glossary)) {}

  // With `is_quick`, it is not worth a thread, and is done at once.
  void add(Job job, bool is_quick);
  // Joins in until all are done. Throws what a job threw.
  void finish();

 private:
  struct Lane {
    std::unique_ptr<extract::Extractor> extractor;
    bool is_running = false;  // under the mutex
    std::future<void> thread;
  };

  void run(const Job& job, Lane& lane) const;
  void work_off(Lane& lane, std::size_t left_waiting);

  Glossary glossary_;
  std::mutex mutex_;
  std::deque<Job> waiting_;
  Lane own_;
  std::deque<Lane> others_;  // last, so that their threads end first
};

}  // namespace rcg::engine
