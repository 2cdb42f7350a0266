#include "engine/extraction_queue.hpp"

#include <algorithm>
#include <thread>

#include "rcg/process/background.hpp"

namespace rcg::engine {
namespace {

// The caller cannot parse files quickly enough for more.
constexpr unsigned kMostThreads = 8;
// Each holds a file's passages.
constexpr std::size_t kMostWaiting = 32;

}  // namespace

void ExtractionQueue::add(Job job, bool is_quick) {
  if (is_quick) return run(job, own_);
  static const unsigned threads = std::min(std::thread::hardware_concurrency(), kMostThreads);
  std::unique_lock lock(mutex_);
  waiting_.push_back(std::move(job));
  auto idle = std::ranges::find(others_, false, &Lane::is_running);
  if (idle == others_.end() && others_.size() + 1 < threads) idle = others_.insert(idle, Lane());
  if (idle != others_.end()) idle->is_running = true;
  lock.unlock();
  if (idle != others_.end()) {
    if (idle->thread.valid()) idle->thread.get();
    idle->thread = in_background([this, &lane = *idle] { work_off(lane, 0); });
  }
  work_off(own_, kMostWaiting);
}

void ExtractionQueue::finish() {
  work_off(own_, 0);
  for (Lane& lane : others_) {
    if (lane.thread.valid()) lane.thread.get();
  }
}

void ExtractionQueue::run(const Job& job, Lane& lane) const {
  if (!lane.extractor) lane.extractor = std::make_unique<extract::Extractor>(glossary_);
  job(*lane.extractor);
}

void ExtractionQueue::work_off(Lane& lane, std::size_t left_waiting) {
  while (true) {
    std::unique_lock lock(mutex_);
    lane.is_running = waiting_.size() > left_waiting;
    if (!lane.is_running) return;
    const Job job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    run(job, lane);
  }
}

}  // namespace rcg::engine
