// rcg-http: the sockets of `rcg serve`, which becomes this program.
#include <fmt/format.h>
#include <httplib.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "rcg/process/process.hpp"
#include "rcg/server/api.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::server {
namespace {

using Handling = httplib::Server::HandlerResponse;

// Beyond those that wait on a worker, so that a refusal or /health needs no free one.
constexpr std::size_t kSpareThreads = 64;
constexpr std::chrono::seconds kBodyTime{10};

Request request_of(const httplib::Request& raw, std::string body = {}) {
  Request request{raw.method, raw.path, {}, {}, raw.local_addr, std::move(body)};
  for (const auto& [name, value] : raw.headers) request.headers.emplace(ascii_lower(name), value);
  request.query.insert(raw.params.begin(), raw.params.end());
  return request;
}

void put(const Response& response, const httplib::Request& request, httplib::Response& raw) {
  // The library would send the parts that Range asks for, however many, and compress slowly. It owns a mutable request.
  auto& asked = const_cast<httplib::Request&>(request);
  asked.ranges.clear();
  asked.headers.erase("Accept-Encoding");
  raw.status = response.status;
  raw.set_content(response.body, response.content_type);
  for (const auto& [name, value] : response.headers) raw.set_header(name, value);
}

// The library's own limit misses chunked and compressed bodies.
Response answer_with_body(Api& api, const httplib::Request& raw, const httplib::ContentReader& read,
                          std::size_t limit) {
  const auto deadline = std::chrono::steady_clock::now() + kBodyTime;
  const auto is_late = [&] { return std::chrono::steady_clock::now() >= deadline; };
  std::string body;
  const bool is_whole = read([&](const char* bytes, std::size_t count) {
    body.append(bytes, count);
    return body.size() <= limit && !is_late();
  });
  if (is_whole) return api.answer(request_of(raw, std::move(body)));
  if (body.size() > limit) return refusal(413, fmt::format("the body is over the limit of {} bytes", limit));
  return is_late() ? refusal(408, "the body did not arrive in time") : refusal(400, "the body cannot be read");
}

void add_handlers(httplib::Server& server, Api& api, std::size_t max_body) {
  server.set_pre_routing_handler([&api](const httplib::Request& request, httplib::Response& response) {
    const bool has_body = request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
    if (request.method == "POST" && has_body && !request.is_multipart_form_data()) return Handling::Unhandled;
    put(api.answer(request_of(request)), request, response);
    return Handling::Handled;
  });
  server.Post(R"([\s\S]*)", [&api, max_body](const httplib::Request& request, httplib::Response& response,
                                             const httplib::ContentReader& read) {
    put(answer_with_body(api, request, read, max_body), request, response);
  });
  // What the library refuses by itself.
  const httplib::Server::HandlerWithResponse as_json = [](const auto& request, httplib::Response& response) {
    if (!response.body.empty()) return Handling::Unhandled;
    put(refusal(response.status, "the request is malformed, or its URL or a header is too long"), request, response);
    return Handling::Handled;
  };
  server.set_error_handler(as_json);
  server.set_default_headers({{"Accept-Ranges", "none"},
                              {"Cache-Control", "no-store"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"}});
}

// Returns the port.
int bind_port(httplib::Server& server, const Settings& settings) {
  int listener = -1;
  // The default is SO_REUSEPORT, with which a second server on the port would get half of the requests.
  server.set_socket_options([&listener](int socket) {
    const int yes = 1;
    setsockopt(listener = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  errno = 0;
  int port = static_cast<int>(settings.port);
  if (port == 0) {
    port = server.bind_to_any_port(settings.host);
  } else if (!server.bind_to_port(settings.host, port)) {
    port = -1;
  }
  if (port < 0) {
    throw Error(fmt::format("cannot listen on {}, port {}: {}", settings.host, settings.port,
                            listener < 0 ? "there is no such address" : std::generic_category().message(errno)));
  }
  // The library's backlog of 5 would delay a burst of connections by seconds.
  listen(listener, SOMAXCONN);
  return port;
}

void serve(const Settings& settings) {
  Api api(settings, env_value(kTokenVariable));
  httplib::Server server;
  server.new_task_queue = [&] { return new httplib::ThreadPool(settings.jobs + kSpareThreads); };
  // Else the unread body of a refused request would be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_read_timeout(kBodyTime);
  add_handlers(server, api, settings.max_body);
  const int port = bind_port(server, settings);

  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGINT);
  sigaddset(&endings, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);
  std::atomic<bool> has_ended = false;
  std::thread listener([&] {
    server.listen_after_bind();
    has_ended = true;
    kill(getpid(), SIGTERM);
  });
  // Until it runs, the server cannot be stopped.
  while (!server.is_running() && !has_ended) std::this_thread::yield();

  const std::string host = has_text(settings.host, ":") ? '[' + settings.host + ']' : settings.host;
  for (const Served& served : settings.repositories) {
    fmt::print(stderr, "rcg: /v1/repositories/{} is {}\n", served.name, printable(served.folder));
  }
  fmt::print("http://{}:{}\n", host, port);
  static_cast<void>(std::fflush(stdout));

  int signal = 0;
  sigwait(&endings, &signal);
  const bool has_failed = has_ended;
  server.stop();
  listener.join();
  if (has_failed) throw Error("cannot accept connections any more");
}

}  // namespace
}  // namespace rcg::server

int main(int argc, char** argv) {
  try {
    if (argc < 3) throw rcg::Error("this program is a part of rcg; run `rcg serve`");
    rcg::server::serve(rcg::server::Settings::from_words({argv + 1, argv + argc}));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "rcg: error: {}\n", rcg::printable(error.what()));
    return 2;
  }
}
