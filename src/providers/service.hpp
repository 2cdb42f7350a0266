#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <vector>

#include "providers/cached_model.hpp"
#include "rcg/providers/http.hpp"
#include "rcg/providers/llm.hpp"

namespace rcg::providers {

// How to reach one model, from flags, the environment or the user's own configuration.
struct Connection {
  const Provider& provider;
  const Options& options;
  std::string model;
  std::string endpoint;  // without a closing '/'; empty: the provider's own
  std::string key;
  std::string region;

  // Throws Error, which says where a key may be put.
  const std::string& required_key() const;
};

// A service's JSON interface, with time-outs and retries. Thread-safe.
class Client {
 public:
  // Nothing that this class returns or throws holds one of the `secrets`.
  Client(const Connection& connection, std::vector<std::string> secrets);

  // `prepare` may add headers to each attempt. Throws CallFailed.
  Json call(HttpRequest request, const std::function<void(HttpRequest&)>& prepare = {});

  std::size_t take_retries() { return retries_.exchange(0); }

 private:
  std::string without_secrets(std::string text) const;
  std::string describe(const HttpRequest& request, const HttpResponse& response) const;

  std::string_view provider_;
  const Options& options_;
  std::vector<std::string> secrets_;
  std::atomic<std::size_t> retries_ = 0;
};

struct Prompt {
  std::string name;
  std::string system;
  std::string user;
  Json schema;
  std::size_t max_tokens = 0;
};

struct Embeddings {
  std::vector<Vector> vectors;
  std::size_t tokens = 0;
};

// One provider's wire format. Its methods are called by several threads at once. They throw CallFailed, or a JSON
// exception for a response of another shape.
class Service {
 public:
  Service(const Connection& connection, std::vector<std::string> secrets) : client_(connection, std::move(secrets)) {}
  virtual ~Service() = default;

  // What tells this model from another of the same name, if anything does.
  virtual std::string version() { return ""; }
  virtual Reply complete(const Prompt& prompt) = 0;
  virtual Embeddings embed(const std::vector<std::string>& /*texts*/) { return {}; }

  Client& client() { return client_; }

 private:
  Client client_;
};

template <class Kind>
std::unique_ptr<Service> make_service(const Connection& connection) {
  return std::make_unique<Kind>(connection);
}

// The problem with a reply that ended for this reason, as the service names it.
std::string stopped_early(const std::string& reason);

// 0 if the response does not say.
std::size_t count_at(const Json& response, const char* pointer);

}  // namespace rcg::providers
