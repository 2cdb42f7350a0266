#include "lsp/channel.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <iostream>
#include <optional>

#include "rcg/support/text.hpp"

namespace rcg::lsp {
namespace {

constexpr std::size_t kLongestHeader = 4096;
constexpr std::size_t kLongestMessage = std::size_t{64} << 20U;

// The field need not start a line, so that the channel finds its feet again after a wrong length.
std::optional<std::size_t> length_in(std::string_view header) {
  constexpr std::string_view field = "content-length:";
  const std::size_t at = ascii_lower(header).rfind(field);
  if (at == std::string::npos) return std::nullopt;
  const std::string_view value = trim(split(header.substr(at + field.size()), '\n').front());
  std::size_t length = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), length);
  return error == std::errc() && end == value.data() + value.size() ? std::optional(length) : std::nullopt;
}

}  // namespace

std::vector<Json> Channel::receive(std::chrono::milliseconds patience) {
  std::vector<Json> messages;
  while (!has_ended_ && read_more(messages.empty() ? patience : std::chrono::milliseconds(0))) {
    while (take_message(messages)) {
    }
  }
  return messages;
}

bool Channel::read_more(std::chrono::milliseconds patience) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) return false;
  std::array<char, 65'536> chunk{};
  const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
  has_ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
  if (count > 0) bytes_.append(chunk.data(), static_cast<std::size_t>(count));
  return count > 0;
}

bool Channel::take_message(std::vector<Json>& messages) {
  const std::size_t skipped = std::min(to_skip_, bytes_.size());
  bytes_.erase(0, skipped);
  to_skip_ -= skipped;

  constexpr std::string_view blank_line = "\r\n\r\n";
  const std::size_t end = bytes_.find(blank_line);
  if (end == std::string::npos) {
    if (bytes_.size() > kLongestHeader) bytes_.erase(0, bytes_.size() - kLongestHeader);
    return false;
  }
  const std::size_t start = end + blank_line.size();
  const std::optional<std::size_t> length = length_in(std::string_view(bytes_).substr(0, end));
  if (!length || *length > kLongestMessage) {
    messages.emplace_back(Json::value_t::discarded);
    bytes_.erase(0, start);
    to_skip_ = length.value_or(0);
    return true;
  }
  if (bytes_.size() - start < *length) return false;
  messages.push_back(Json::parse(std::string_view(bytes_).substr(start, *length), nullptr, false));
  bytes_.erase(0, start + *length);
  return true;
}

void Channel::send(Json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::cout << "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body << std::flush;
}

}  // namespace rcg::lsp
