#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

// HTTP through libcurl, which is loaded by the first call: linking it would add 7 ms to every start.
namespace rcg::providers {

using Headers = std::map<std::string, std::string>;  // names in lower case

struct HttpRequest {
  std::string url;
  Headers headers;
  std::optional<std::string> body;  // makes it a POST
  std::chrono::milliseconds timeout = std::chrono::minutes(2);
};

struct HttpResponse {
  enum class Fault { none, unreachable, timed_out, broken };

  long status = 0;
  Headers headers;
  std::string body;
  Fault fault = Fault::none;
  std::string cause;  // of the fault
};

// Follows no redirect, so a key goes nowhere but to `url`. Thread-safe.
HttpResponse send(const HttpRequest& request);

// Hands the body to `write` piece by piece, following redirects. The time-out is for a stall, not for the whole
// transfer. Throws Error unless all of it arrived, and passes on what `write` throws.
void download(const HttpRequest& request, const std::function<void(std::string_view)>& write);

struct Url {
  std::string scheme;
  std::string host;
  std::string port;  // empty: the scheme's
  std::string path;

  std::string authority() const { return port.empty() ? host : host + ':' + port; }
  // Fit to print: it has no password or query.
  std::string origin() const { return scheme + "://" + authority(); }
};

// Throws Error unless it is an http or https address.
Url parse_url(const std::string& url);

}  // namespace rcg::providers
