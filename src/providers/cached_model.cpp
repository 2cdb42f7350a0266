#include "providers/cached_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "providers/dispatch.hpp"
#include "rcg/support/encoding.hpp"
#include "rcg/support/error.hpp"

namespace rcg::providers {

CachedModel::CachedModel(Session& session, const Provider& provider, std::string model,
                         std::function<std::string()> ask_version)
    : session_(session), provider_(provider), model_(std::move(model)), ask_version_(std::move(ask_version)) {}

Identity CachedModel::identity() {
  settle_version();
  return {std::string(provider_.name), model_, *version_};
}

Usage& CachedModel::usage() {
  return session_.usage()[fmt::format("{}{}{}", provider_.name, model_.empty() ? "" : ":", model_)];
}

bool CachedModel::may_ask() const {
  const Options& options = session_.options();
  return !options.offline && (!provider_.is_outside() || (!options.dry_run && options.max_calls > 0));
}

ReplyKey CachedModel::key_of(const std::string& task, const std::string& input_hash) const {
  return {std::string(provider_.name), model_, task == kVersionTask ? "" : *version_, task, input_hash};
}

void CachedModel::confirm_version() {
  if (is_confirmed_ || !may_ask()) return;
  version_ = ask_version_();
  is_confirmed_ = true;
}

// Only once it has replies: a server that is set up wrongly for one run must not hide those of the last version.
void CachedModel::remember_version() {
  if (!is_confirmed_ || version_ == remembered_) return;
  session_.cache().put_replies({{key_of(kVersionTask, ""), {*version_}}});
  remembered_ = version_;
}

void CachedModel::settle_version() {
  if (version_) return;
  if (const auto last_seen = session_.cache().find_reply(key_of(kVersionTask, ""))) remembered_ = last_seen->value;
  version_ = remembered_;
  if (!version_ || !provider_.is_outside()) confirm_version();
  if (!version_) version_ = "";
}

std::vector<Reply> CachedModel::run(const Workload& work) {
  if (work.inputs.empty()) return {};
  std::vector<std::string> hashes;
  std::map<std::string, std::size_t> first_with_hash;
  for (const std::string& input : work.inputs) {
    hashes.push_back(sha256_hex(input));
    first_with_hash.try_emplace(hashes.back(), hashes.size() - 1);
  }

  std::vector<Reply> replies;
  const auto look_up = [&] {
    replies.assign(hashes.size(), {});
    std::vector<std::size_t> missing;
    for (std::size_t i = 0; i < hashes.size(); ++i) {
      if (first_with_hash[hashes[i]] != i) continue;
      const ReplyKey key = key_of(work.task, hashes[i]);
      std::optional<Reply> found = asked_.contains(key) ? asked_[key] : session_.cache().find_reply(key);
      if (found && (!found->problem.empty() || work.is_sound(i, found->value))) {
        replies[i] = std::move(*found);
      } else {
        missing.push_back(i);
      }
    }
    return missing;
  };
  settle_version();
  std::vector<std::size_t> missing = look_up();
  if (!missing.empty()) {
    const std::string assumed = *version_;
    confirm_version();
    if (version_ != assumed) missing = look_up();
  }
  const auto reused = std::ranges::count_if(replies, [](const Reply& reply) { return !reply.value.empty(); });
  usage().reused += static_cast<std::size_t>(reused);
  if (reused > 0) remember_version();

  const auto failure = dispatch(session_, provider_, usage(), work, missing,
                                [&](std::span<const std::size_t> indices, const std::vector<Reply>& arrived) {
                                  KeyedReplies keyed;
                                  for (std::size_t n = 0; n < indices.size(); ++n) {
                                    if (arrived[n].problem.empty()) remember_version();
                                    replies[indices[n]] = arrived[n];
                                    keyed.emplace_back(key_of(work.task, hashes[indices[n]]), arrived[n]);
                                  }
                                  asked_.insert(keyed.begin(), keyed.end());
                                  session_.cache().put_replies(keyed);
                                });
  has_answered_ =
      has_answered_ || std::ranges::any_of(replies, [](const Reply& reply) { return !reply.value.empty(); });
  if (failure && !has_answered_ && !session_.options().measures_failures)
    throw Error(
        fmt::format("every call to {}:{} failed, so it examined nothing: {}", provider_.name, model_, *failure));
  for (std::size_t i = 0; i < hashes.size(); ++i) replies[i] = replies[first_with_hash[hashes[i]]];
  return replies;
}

}  // namespace rcg::providers
