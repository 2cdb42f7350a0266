#include <fmt/format.h>

#include <ctime>
#include <random>
#include <thread>

#include "providers/curl.hpp"
#include "providers/schema.hpp"
#include "providers/service.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds kFirstPause(0.5);
constexpr Seconds kLongestPause(120);
constexpr std::size_t kLongestQuote = 300;
// A placeholder for a server that wants no key, such as "none", would be struck from the rules' own words.
constexpr std::size_t kShortestSecret = 8;

std::string header_of(const HttpResponse& response, const std::string& name) {
  const auto found = response.headers.find(name);
  return found == response.headers.end() ? "" : found->second;
}

CallFailed::Kind kind_of_failure(const HttpResponse& response) {
  const long status = response.status;
  if (response.fault == HttpResponse::Fault::unreachable) return CallFailed::Kind::unusable;
  if (response.fault != HttpResponse::Fault::none || status == 408 || status == 409 || status == 429) {
    return CallFailed::Kind::outage;
  }
  if (status < 400 || (status >= 401 && status <= 407) || status == 501) return CallFailed::Kind::unusable;
  return status >= 500 ? CallFailed::Kind::outage : CallFailed::Kind::rejected;
}

bool is_worth_retrying(const HttpResponse& response) {
  if (const std::string advice = header_of(response, "x-should-retry"); !advice.empty()) return advice == "true";
  return kind_of_failure(response) == CallFailed::Kind::outage || response.fault == HttpResponse::Fault::unreachable;
}

Seconds pause_after(const HttpResponse& response, std::size_t attempt) {
  const std::string asked = header_of(response, "retry-after");
  if (!asked.empty() && is_digit(asked.front())) return Seconds(parse_number(asked));
  if (const std::time_t date = libcurl().getdate(asked.c_str(), nullptr); date > 0) {
    return Seconds(std::difftime(date, std::time(nullptr)));
  }
  // Spread out, so that parallel calls do not come back together.
  std::random_device random;
  return kFirstPause * (1 << std::min<std::size_t>(attempt, 6)) * std::uniform_real_distribution(0.75, 1.0)(random);
}

std::string message_in(const std::string& body) {
  const Json error = Json::parse(body, nullptr, false);
  for (const char* place : {"/error/message", "/error", "/message", "/Message", "/detail"}) {
    const Json::json_pointer pointer(place);
    if (error.contains(pointer) && error[pointer].is_string()) return error[pointer];
  }
  return body;
}

std::string one_short_line(const std::string& text) {
  // Through JSON and back, which mends a character that was cut in two.
  return Json::parse(to_text(single_spaced(std::string_view(text).substr(0, kLongestQuote))));
}

}  // namespace

Client::Client(const Connection& connection, std::vector<std::string> secrets)
    : provider_(connection.provider.name), options_(connection.options), secrets_(std::move(secrets)) {
  std::erase_if(secrets_, [](const std::string& secret) { return secret.size() < kShortestSecret; });
}

Json Client::call(HttpRequest request, const std::function<void(HttpRequest&)>& prepare) {
  request.timeout = std::chrono::seconds(options_.timeout_seconds);
  if (request.body) request.headers["content-type"] = "application/json";
  for (std::size_t attempt = 0;; ++attempt, ++retries_) {
    HttpRequest prepared = request;
    if (prepare) prepare(prepared);
    const HttpResponse response = send(prepared);
    if (response.fault == HttpResponse::Fault::none && response.status / 100 == 2) {
      Json body = Json::parse(without_secrets(response.body), nullptr, false);
      if (body.is_object()) return body;
      throw CallFailed(CallFailed::Kind::bad_reply,
                       fmt::format("{} sent something other than a JSON object; is the endpoint right?", provider_));
    }
    const Seconds pause = pause_after(response, attempt);
    if (attempt >= options_.retries || !is_worth_retrying(response) || pause > kLongestPause) {
      const std::string wait =
          pause > kLongestPause ? fmt::format(" (it asks for {:.0f} s of rest)", pause.count()) : "";
      throw CallFailed(kind_of_failure(response), describe(request, response) + wait, response.status);
    }
    std::this_thread::sleep_for(pause);
  }
}

std::string Client::without_secrets(std::string text) const {
  for (const std::string& secret : secrets_) {
    for (std::size_t at = text.find(secret); at != std::string::npos; at = text.find(secret, at)) {
      text.replace(at, secret.size(), "[key]");
    }
  }
  return text;
}

std::string Client::describe(const HttpRequest& request, const HttpResponse& response) const {
  switch (response.fault) {
    case HttpResponse::Fault::unreachable:
      return fmt::format("cannot reach {} at {}: {}", provider_, parse_url(request.url).origin(), response.cause);
    case HttpResponse::Fault::timed_out:
      return fmt::format("{} did not answer in time (--timeout {})", provider_, options_.timeout_seconds);
    case HttpResponse::Fault::broken:
      return fmt::format("the connection to {} broke: {}", provider_, response.cause);
    case HttpResponse::Fault::none:
      break;
  }
  const std::string message = one_short_line(without_secrets(message_in(response.body)));
  return fmt::format("{} answered HTTP {}{}{}", provider_, response.status, message.empty() ? "" : ": ", message);
}

std::string stopped_early(const std::string& reason) {
  if (reason == "length" || reason == "max_tokens")
    return "the reply was cut short at the limit of tokens (--max-tokens)";
  if (reason == "refusal") return "the model refused to answer";
  return fmt::format("the model stopped without an answer ({})", one_short_line(reason));
}

std::size_t count_at(const Json& response, const char* pointer) {
  const Json::json_pointer place(pointer);
  return response.contains(place) && response[place].is_number_unsigned() ? response[place].get<std::size_t>() : 0;
}

}  // namespace rcg::providers
