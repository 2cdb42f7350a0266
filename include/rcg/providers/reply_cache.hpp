#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace rcg::providers {

// The task under which the version last seen of a model is kept.
inline constexpr const char* kVersionTask = "version";

// Nothing of rcg's own version is in it: a reply that was paid for outlives an upgrade.
struct ReplyKey {
  std::string provider;
  std::string model;
  std::string version;  // of the model
  std::string task;     // with the version of its prompt
  std::string input;    // SHA-256 of the text or the pair

  auto operator<=>(const ReplyKey&) const = default;
};

struct Reply {
  std::string value;
  std::string problem;  // why there is no value
  std::size_t input_tokens = 0;
  std::size_t output_tokens = 0;

  bool operator==(const Reply&) const = default;
};

using KeyedReplies = std::vector<std::pair<ReplyKey, Reply>>;

// Called by one thread at a time.
class ReplyCache {
 public:
  virtual ~ReplyCache() = default;
  virtual std::optional<Reply> find_reply(const ReplyKey& key) = 0;
  // Keeps them at once, in place of any with the same key. It may drop those with a problem, to be asked again.
  virtual void put_replies(const KeyedReplies& replies) = 0;
};

}  // namespace rcg::providers
