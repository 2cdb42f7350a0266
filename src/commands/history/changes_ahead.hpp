#pragma once

#include <atomic>
#include <future>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "rcg/repo/repository.hpp"

namespace rcg::commands {

// Compares the trees of many commits with their parents' on another thread, ahead of whoever reads their rules.
class ChangesAhead {
 public:
  using Paths = std::vector<std::string>;
  using Pair = std::pair<const Commit*, const Commit*>;  // a parent and its child, which must outlive this object

  // `repository` must be one that no other thread uses. It takes `pairs` in order.
  ChangesAhead(Repository repository, const std::vector<Pair>& pairs);
  ChangesAhead(const ChangesAhead&) = delete;
  ChangesAhead& operator=(const ChangesAhead&) = delete;
  ~ChangesAhead() { is_stopped_ = true; }

  // Gives each answer once. Nothing for any other pair.
  std::optional<Paths> take(const Commit& parent, const Commit& child);

 private:
  Repository repository_;
  std::vector<std::packaged_task<Paths()>> tasks_;
  std::unordered_map<std::string, std::future<Paths>> answers_;  // by both ids
  std::atomic<bool> is_stopped_ = false;
  std::future<void> thread_;  // last, so that it ends first
};

}  // namespace rcg::commands
