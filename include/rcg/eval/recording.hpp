#pragma once

#include <map>
#include <set>
#include <string>

#include "rcg/eval/results.hpp"
#include "rcg/providers/reply_cache.hpp"

namespace rcg::eval {

// Stands before the reply cache and notes what passes, failures too. So a method's cost is the same whether its
// replies were cached or not, and a run can be saved and played back.
class Recording : public providers::ReplyCache {
 public:
  // `cache` must outlive this object.
  explicit Recording(providers::ReplyCache& cache) : cache_(&cache) {}
  // Has these replies and no others.
  explicit Recording(const providers::KeyedReplies& saved) : replies_(saved.begin(), saved.end()) {}

  std::optional<providers::Reply> find_reply(const providers::ReplyKey& key) override;
  void put_replies(const providers::KeyedReplies& replies) override;

  void reset_cost() { used_.clear(); }
  // Of the replies used since the last reset, each counted once.
  Cost cost() const;

  // How many replies of this PROVIDER:MODEL came from an earlier run, however many methods used them.
  std::size_t reused_of(const std::string& model) const { return reused_.contains(model) ? reused_.at(model) : 0; }

  // Whether a model turned out to have new weights after replies of the old ones were used.
  bool has_mixed_versions() const;
  void forget() { replies_.clear(); }

  providers::KeyedReplies replies() const;

 private:
  providers::ReplyCache* cache_ = nullptr;
  std::map<providers::ReplyKey, providers::Reply> replies_;
  std::set<providers::ReplyKey> used_;  // since the last reset
  std::set<providers::ReplyKey> met_;
  std::map<std::string, std::size_t> reused_;
};

}  // namespace rcg::eval
