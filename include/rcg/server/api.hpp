#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "rcg/server/settings.hpp"

// The HTTP API, apart from its sockets.
namespace rcg::server {

using Fields = std::multimap<std::string, std::string>;

struct Request {
  std::string method;
  std::string path;  // decoded
  Fields query;
  Fields headers;             // named in lower case
  std::string local_address;  // at which it arrived
  std::string body;

  // Empty if there is none.
  std::string header(const std::string& name) const;
};

struct Response {
  int status = 200;
  std::string content_type = "application/json; charset=utf-8";
  std::string body;
  Fields headers;
};

// The JSON error for a status.
Response refusal(int status, std::string_view message);

// In place of std::counting_semaphore, which can miss a wake-up in libstdc++ (GCC bug 104928).
class Slots {
 public:
  explicit Slots(std::size_t count) : free_(count) {}

  bool take(std::chrono::duration<double> patience);
  void give_back();

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  std::size_t free_;
};

// Thread-safe.
class Api {
 public:
  // Throws Error if these settings need a token and there is none that will do.
  Api(Settings settings, std::optional<std::string> token);

  Response answer(const Request& request);

 private:
  Response route(const Request& request);
  Response operate(const Request& request, std::string_view repository, std::string_view operation);

  Settings settings_;
  std::optional<std::string> token_;
  Slots free_workers_;
};

// The OpenAPI description of the routes.
std::string openapi();

}  // namespace rcg::server
