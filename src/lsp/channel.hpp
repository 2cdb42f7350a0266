#pragma once

#include <chrono>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace rcg::lsp {

using Json = nlohmann::json;

// JSON-RPC messages on stdin and stdout, each after a header that gives its length.
class Channel {
 public:
  // All that have come, after waiting up to `patience` if none has. One that cannot be read is a discarded value.
  std::vector<Json> receive(std::chrono::milliseconds patience);
  bool has_ended() const { return has_ended_; }

  static void send(Json message);

 private:
  bool read_more(std::chrono::milliseconds patience);
  // False if the next one is not yet whole.
  bool take_message(std::vector<Json>& messages);

  std::string bytes_;
  std::size_t to_skip_ = 0;  // of a message that is too long
  bool has_ended_ = false;
};

}  // namespace rcg::lsp
