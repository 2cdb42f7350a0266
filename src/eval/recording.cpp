#include "rcg/eval/recording.hpp"

namespace rcg::eval {
namespace {

using providers::Reply;
using providers::ReplyKey;

// By the key under which a model's version is kept.
std::map<ReplyKey, std::set<std::string>> versions_in(const std::map<ReplyKey, Reply>& replies) {
  std::map<ReplyKey, std::set<std::string>> versions;
  for (const auto& [key, reply] : replies) {
    if (key.task == providers::kVersionTask) continue;
    versions[{.provider = key.provider, .model = key.model, .task = providers::kVersionTask}].insert(key.version);
  }
  return versions;
}

}  // namespace

std::optional<Reply> Recording::find_reply(const ReplyKey& key) {
  if (!replies_.contains(key)) {
    std::optional<Reply> cached = cache_ != nullptr ? cache_->find_reply(key) : std::nullopt;
    if (!cached) return std::nullopt;
    replies_[key] = std::move(*cached);
  }
  used_.insert(key);
  const Reply& reply = replies_[key];
  if (met_.insert(key).second && key.task != providers::kVersionTask && reply.problem.empty()) {
    ++reused_[key.provider + ':' + key.model];
  }
  return reply;
}

void Recording::put_replies(const providers::KeyedReplies& replies) {
  for (const auto& [key, reply] : replies) {
    replies_[key] = reply;
    used_.insert(key);
    met_.insert(key);
  }
  if (cache_ != nullptr) cache_->put_replies(replies);
}

Cost Recording::cost() const {
  Cost cost;
  for (const ReplyKey& key : used_) {
    const Reply& reply = replies_.at(key);
    // A reply that was cut short was paid for. One that the budget ruled out was not.
    if (key.task == providers::kVersionTask || (!reply.problem.empty() && reply.input_tokens == 0)) continue;
    ++cost.calls;
    cost.input_tokens += reply.input_tokens;
    cost.output_tokens += reply.output_tokens;
  }
  return cost;
}

bool Recording::has_mixed_versions() const {
  for (const auto& [model, versions] : versions_in(replies_)) {
    if (versions.size() > 1) return true;
  }
  return false;
}

providers::KeyedReplies Recording::replies() const {
  std::map<ReplyKey, Reply> all = replies_;
  // The cache learns no version from a model whose every reply failed, and a replay needs it.
  for (const auto& [key, versions] : versions_in(replies_)) all[key] = {*versions.begin()};
  return {all.begin(), all.end()};
}

}  // namespace rcg::eval
