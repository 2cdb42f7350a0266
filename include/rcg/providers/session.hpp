#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rcg/providers/models.hpp"
#include "rcg/providers/reply_cache.hpp"

namespace rcg::providers {

class Llm;
class Reader;

// What the user says about models, beside their names. None of it may come from a repository.
struct Options {
  std::vector<std::string> endpoints;  // [PROVIDER[:MODEL]=]URL
  std::vector<std::string> key_files;  // [PROVIDER[:MODEL]=]FILE
  std::string judge_command;           // a line for the shell
  std::size_t timeout_seconds = 120;
  std::size_t retries = 3;
  std::size_t jobs = 0;  // calls at once; 0: what suits the provider
  std::size_t max_calls = 1000;
  // Of one reply. It leaves room for a model's reasoning, and ends one that repeats itself.
  std::size_t max_tokens = 4096;
  bool dry_run = false;            // count the calls to services, and make none
  bool measures_failures = false;  // as an evaluation does, so that it goes on even if every call fails
  bool offline = false;            // answer from the cache alone
  std::function<void(std::string_view activity, std::size_t done, std::size_t total)> progress;
};

// What one model was used for. Only requests to a service count as calls; in a dry run, those that would be made.
struct Usage {
  std::size_t calls = 0;
  std::size_t retries = 0;
  std::size_t input_tokens = 0;  // in a dry run, an estimate
  std::size_t output_tokens = 0;
  std::size_t answered = 0;
  std::size_t reused = 0;
  std::map<std::string, std::size_t> unanswered;  // by cause
};

// By PROVIDER:MODEL.
using UsageByModel = std::map<std::string, Usage>;

Usage total_of(const UsageByModel& usage);

// The PROVIDER:MODEL that a judge's or a language model's name stands for. Throws Error.
std::string full_name(std::string_view name);

// The models of one run, which share its cache and its budget and must not outlive it. Not thread-safe.
//
// A model is named PROVIDER[:MODEL], and is loaded or called only for what the cache lacks. Using one throws Error if
// it cannot work at all, as with a wrong key; any other failure leaves an empty vector or an unjudged pair.
class Session {
 public:
  Session(Options options, ReplyCache& cache) : options_(std::move(options)), cache_(cache) {}

  std::unique_ptr<Embedder> embedder(std::string_view name);
  std::unique_ptr<Judge> judge(std::string_view name);
  std::unique_ptr<Llm> llm(std::string_view name);
  // `name` may also be "command".
  std::unique_ptr<Reader> reader(std::string_view name);

  const Options& options() const { return options_; }
  ReplyCache& cache() { return cache_; }
  UsageByModel& usage() { return usage_; }

  // An endpoint or key that names no provider serves only one, or a key could reach the wrong service. Throws Error.
  void claim_unaddressed_flags(const std::string& provider);

 private:
  Options options_;
  ReplyCache& cache_;
  UsageByModel usage_;
  std::string claimant_;
};

}  // namespace rcg::providers
