#include "rcg/server/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>

#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "server/arguments.hpp"
#include "server/guard.hpp"
#include "server/job.hpp"
#include "server/refusal.hpp"

namespace rcg::server {
namespace {

constexpr std::string_view kRepositories = "/v1/repositories";
constexpr std::size_t kMostWarnings = 10;

Response json_response(const Json& fields) {
  Json json{{"schema", 1}};
  json.update(fields);
  return {.body = compact_json(json) + '\n'};
}

std::optional<Response> refuse_other_method(const Request& request, const std::string& method) {
  if (request.method == method || (request.method == "HEAD" && method == "GET")) return std::nullopt;
  Response response = refusal(405, "this route takes " + method);
  response.headers.emplace("Allow", method == "GET" ? "GET, HEAD" : method);
  return response;
}

Response list_of(const std::vector<Served>& repositories) {
  Json list = Json::array();
  for (const Served& served : repositories) list.push_back({{"name", served.name}});
  return json_response({{"repositories", list}});
}

bool has_json_body(const Request& request) {
  const std::string type = ascii_lower(request.header("content-type"));
  return trim(std::string_view(type).substr(0, type.find(';'))) == "application/json";
}

Json arguments_of(const Request& request, const Operation& operation) {
  const std::vector<Parameter> parameters = with_format(operation, operation.formats);
  Json given = Json::object();
  if (operation.method == "GET") {
    given = typed_fields(parameters, request.query);
  } else if (!request.query.empty()) {
    throw BadRequest("this route takes its parameters in a JSON body, not in the URL");
  } else if (!request.body.empty()) {
    given = parse_request(request.body);
  }
  Json arguments = checked_arguments(parameters, given);
  arguments.emplace("format", operation.formats.front());
  return arguments;
}

Response response_to(Outcome outcome, const std::string& format) {
  if (outcome.kind == Outcome::Kind::failed) return refusal(422, outcome.text);
  if (outcome.kind == Outcome::Kind::too_slow) return refusal(504, outcome.text);
  if (outcome.kind == Outcome::Kind::crashed) return refusal(500, outcome.text);
  Response response{200, media_type_of(format) + "; charset=utf-8", std::move(outcome.text)};
  outcome.warnings.resize(std::min(outcome.warnings.size(), kMostWarnings));
  for (const std::string& warning : outcome.warnings) {
    response.headers.emplace("Rcg-Warning", Json(clipped(warning)).dump(-1, ' ', true));
  }
  return response;
}

}  // namespace

std::string Request::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

Response refusal(int status, std::string_view message) {
  const auto* known = std::ranges::find(kRefusals, status, &Refusal::status);
  const Refusal& kind = known == kRefusals.end() ? kRefusals.front() : *known;
  Response response = json_response({{"error", {{"code", kind.code}, {"message", message}}}});
  response.status = status;
  return response;
}

Api::Api(Settings settings, std::optional<std::string> token)
    : settings_(std::move(settings)), token_(std::move(token)), free_workers_(settings_.jobs) {
  demand_token_for(settings_, token_);
}

Response Api::answer(const Request& request) {
  if (auto refused = refuse_other_sites(request, settings_)) return *refused;
  try {
    return route(request);
  } catch (const BadRequest& error) {
    return refusal(400, error.what());
  } catch (const std::exception& error) {
    return refusal(500, error.what());
  }
}

Response Api::route(const Request& request) {
  const std::string_view path = request.path;
  if (path == "/health") {
    return refuse_other_method(request, "GET").value_or(json_response({{"status", "ok"}}));
  }
  if (auto refused = refuse_without_token(request, token_)) return *refused;
  if (path == "/openapi.json") return refuse_other_method(request, "GET").value_or(Response{.body = openapi()});
  if (path == kRepositories) return refuse_other_method(request, "GET").value_or(list_of(settings_.repositories));
  if (path.starts_with(kRepositories)) {
    const std::vector<std::string_view> parts = split(path.substr(kRepositories.size()), '/');
    if (parts.size() == 3 && parts[0].empty()) return operate(request, parts[1], parts[2]);
  }
  return refusal(404, "there is no such route; /openapi.json lists them");
}

Response Api::operate(const Request& request, std::string_view repository, std::string_view operation) {
  const auto served = std::ranges::find(settings_.repositories, repository, &Served::name);
  if (served == settings_.repositories.end()) {
    return refusal(404, fmt::format("this server has no such repository; {} lists them", kRepositories));
  }
  const Operation* asked = find_operation(operation);
  if (asked == nullptr || asked->method.empty())
    return refusal(404, "there is no such route; /openapi.json lists them");
  if (auto refused = refuse_other_method(request, asked->method)) return *refused;
  const bool has_body = !request.body.empty() || request.header("content-type").starts_with("multipart/");
  if (has_body && !has_json_body(request)) return refusal(415, "send the body with `Content-Type: application/json`");
  const Job job{asked->name, arguments_of(request, *asked), served->name};

  if (!free_workers_.take(std::chrono::duration<double>(settings_.workers.seconds))) {
    Response response = refusal(503, "every worker is busy; try again, or start the server with more --jobs");
    response.headers.emplace("Retry-After", "1");
    return response;
  }
  const auto give_back = [](Slots* slots) { slots->give_back(); };
  const std::unique_ptr<Slots, decltype(give_back)> taken(&free_workers_);
  return response_to(dispatch(job, served->folder, settings_.workers), job.arguments.at("format"));
}

bool Slots::take(std::chrono::duration<double> patience) {
  std::unique_lock lock(mutex_);
  if (!freed_.wait_for(lock, patience, [this] { return free_ > 0; })) return false;
  --free_;
  return true;
}

void Slots::give_back() {
  const std::lock_guard lock(mutex_);
  ++free_;
  freed_.notify_one();
}

}  // namespace rcg::server
