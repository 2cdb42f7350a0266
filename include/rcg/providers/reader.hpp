#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/providers/llm.hpp"
#include "rcg/providers/reply_cache.hpp"

namespace rcg::providers {

// The name of the reader that is a command of the user's.
inline constexpr std::string_view kCommandReader = "command";

// Prompts that are complete in themselves.
struct Assignment {
  std::string name;  // as in ReplyKey
  std::string activity;
  std::vector<std::string> prompts;
  Json schema;
  // Whether a cached reply will do. One that will not is asked for again.
  std::function<bool(std::size_t prompt, const std::string& reply)> is_sound;
};

// A model or a program that reads whole files.
class Reader {
 public:
  virtual ~Reader() = default;
  // PROVIDER:MODEL. It never holds a command, which may hold a key.
  virtual std::string name() const = 0;
  // One reply for each prompt, as it came.
  virtual std::vector<Reply> read(const Assignment& assignment) = 0;
};

}  // namespace rcg::providers
