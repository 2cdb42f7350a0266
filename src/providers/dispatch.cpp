#include "providers/dispatch.hpp"

#include <fmt/format.h>

#include <deque>
#include <exception>
#include <mutex>
#include <thread>

#include "rcg/support/tokens.hpp"

namespace rcg::providers {
namespace {

// Without this, each of a thousand calls to a dead service would wait out its retries.
constexpr int kOutagesBeforeGivingUp = 3;

class Dispatcher {
 public:
  Dispatcher(Session& session, const Provider& provider, Usage& usage, const Workload& work, const Delivery& deliver)
      : session_(session), provider_(provider), usage_(usage), work_(work), deliver_(deliver) {}

  std::optional<std::string> run(const std::vector<std::size_t>& wanted) {
    total_ = wanted.size();
    for (std::size_t n = 0; n < wanted.size(); ++n) {
      if (n % work_.batch == 0) queue_.emplace_back();
      queue_.back().push_back(wanted[n]);
    }
    const std::size_t jobs = session_.options().jobs > 0 ? session_.options().jobs : provider_.jobs;
    {
      std::vector<std::jthread> helpers(std::clamp<std::size_t>(queue_.size(), 1, jobs) - 1);
      for (std::jthread& helper : helpers) helper = std::jthread([this] { serve(); });
      serve();
    }
    if (thrown_) std::rethrow_exception(thrown_);
    return has_replied_ ? std::nullopt : last_failure_;
  }

 private:
  using Batch = std::vector<std::size_t>;
  using Lock = std::unique_lock<std::mutex>;

  void serve() {
    Lock lock(mutex_);
    while (!queue_.empty() && !thrown_) {
      const Batch batch = std::move(queue_.front());
      queue_.pop_front();
      try {
        if (const std::string obstacle = admit(batch); !obstacle.empty()) {
          fail(batch, obstacle);
        } else {
          ask(batch, lock);
        }
      } catch (...) {
        thrown_ = std::current_exception();
      }
    }
  }

  // Charges the call to the budget, or says why it is not made.
  std::string admit(const Batch& batch) {
    const Options& options = session_.options();
    if (options.offline) return "not in the cache, and rcg is offline";
    if (!provider_.is_outside()) return "";
    if (!given_up_.empty()) return given_up_;
    if (!options.dry_run && total_of(session_.usage()).calls >= options.max_calls) {
      return fmt::format("the budget is spent (--max-calls {})", options.max_calls);
    }
    ++usage_.calls;
    if (!options.dry_run) return "";
    std::size_t bytes = work_.prompt_bytes;
    for (const std::size_t index : batch) bytes += work_.inputs[index].size();
    usage_.input_tokens += tokens_in(bytes);
    return "this is a dry run";
  }

  std::vector<Reply> ask_unlocked(const Batch& batch, Lock& lock) {
    lock.unlock();
    const auto relock = [](Lock* released) { released->lock(); };
    const std::unique_ptr<Lock, decltype(relock)> on_exit(&lock);
    return work_.ask(batch);
  }

  void ask(const Batch& batch, Lock& lock) {
    show_progress();
    try {
      const std::vector<Reply> replies = ask_unlocked(batch, lock);
      outages_in_a_row_ = 0;
      has_replied_ = true;
      finish(batch, replies);
    } catch (const CallFailed& failure) {
      const CallFailed::Kind kind = failure.kind();
      last_failure_ = failure.what();
      if (kind == CallFailed::Kind::unusable && usage_.answered == 0) throw;
      if (kind == CallFailed::Kind::rejected && batch.size() > 1) {
        // One text may be too long, and must not cost the others their answers.
        const auto middle = batch.begin() + static_cast<std::ptrdiff_t>(batch.size() / 2);
        queue_.emplace_front(middle, batch.end());
        queue_.emplace_front(batch.begin(), middle);
        return;
      }
      outages_in_a_row_ = kind == CallFailed::Kind::outage ? outages_in_a_row_ + 1 : 0;
      if (kind == CallFailed::Kind::unusable || outages_in_a_row_ >= kOutagesBeforeGivingUp) given_up_ = failure.what();
      fail(batch, failure.what());
    }
  }

  void fail(const Batch& batch, const std::string& problem) {
    finish(batch, std::vector<Reply>(batch.size(), {.problem = problem}));
  }

  void finish(const Batch& batch, const std::vector<Reply>& replies) {
    for (const Reply& reply : replies) {
      ++(reply.problem.empty() ? usage_.answered : usage_.unanswered[reply.problem]);
      usage_.input_tokens += reply.input_tokens;
      usage_.output_tokens += reply.output_tokens;
    }
    deliver_(batch, replies);
    done_ += batch.size();
    show_progress();
  }

  void show_progress() const {
    if (session_.options().progress) session_.options().progress(work_.activity, done_, total_);
  }

  Session& session_;
  const Provider& provider_;
  Usage& usage_;
  const Workload& work_;
  const Delivery& deliver_;

  std::mutex mutex_;  // for all below, the session and the delivery
  std::deque<Batch> queue_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  int outages_in_a_row_ = 0;
  std::string given_up_;
  bool has_replied_ = false;
  std::optional<std::string> last_failure_;
  std::exception_ptr thrown_;
};

}  // namespace

std::optional<std::string> dispatch(Session& session, const Provider& provider, Usage& usage, const Workload& work,
                                    const std::vector<std::size_t>& wanted, const Delivery& deliver) {
  return Dispatcher(session, provider, usage, work, deliver).run(wanted);
}

}  // namespace rcg::providers
