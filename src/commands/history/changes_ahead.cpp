#include "commands/history/changes_ahead.hpp"

#include "rcg/process/background.hpp"

namespace rcg::commands {

ChangesAhead::ChangesAhead(Repository repository, const std::vector<Pair>& pairs) : repository_(std::move(repository)) {
  tasks_.reserve(pairs.size());
  for (const Pair& pair : pairs) {
    tasks_.emplace_back([this, pair] { return repository_.changed_paths(*pair.first, *pair.second); });
    answers_[pair.first->id + pair.second->id] = tasks_.back().get_future();
  }
  thread_ = in_background([this] {
    for (auto task = tasks_.begin(); task != tasks_.end() && !is_stopped_; ++task) (*task)();
  });
  // Where no thread could be started, nothing would ever answer.
  if (thread_.wait_for(std::chrono::seconds(0)) == std::future_status::deferred) answers_.clear();
}

std::optional<ChangesAhead::Paths> ChangesAhead::take(const Commit& parent, const Commit& child) {
  auto answer = answers_.extract(parent.id + child.id);
  return answer ? std::optional(answer.mapped().get()) : std::nullopt;
}

}  // namespace rcg::commands
