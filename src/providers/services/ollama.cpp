#include <fmt/format.h>

#include "providers/schema.hpp"
#include "providers/service.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

// Ollama's own default context can be too small for a prompt and its reply.
constexpr std::size_t kOllamaPromptTokens = 4096;

// Code and other languages than English take more tokens than prose. Each new size makes Ollama load the model again,
// so the context grows in steps.
std::size_t context_for(const Prompt& prompt) {
  constexpr std::size_t kLeastBytesPerToken = 2;
  const std::size_t tokens = (prompt.system.size() + prompt.user.size()) / kLeastBytesPerToken;
  return (tokens / kOllamaPromptTokens + 1) * kOllamaPromptTokens + prompt.max_tokens;
}

// OLLAMA_HOST may lack the scheme and the port.
std::string ollama_address(const std::string& endpoint) {
  if (has_text(endpoint, "://")) return endpoint;
  const Url url =
      parse_url("http://" + (endpoint.empty() || endpoint.starts_with(':') ? "127.0.0.1" : std::string()) + endpoint);
  return url.origin() + (url.port.empty() && !endpoint.ends_with(":80") ? ":11434" : "");
}

class Ollama : public Service {
 public:
  explicit Ollama(const Connection& connection)
      : Service(connection, {connection.key}), model_(connection.model), base_(ollama_address(connection.endpoint)) {
    if (!connection.key.empty()) headers_["authorization"] = "Bearer " + connection.key;
  }

  std::string version() override {
    const Json tags = client().call({base_ + "/api/tags", headers_});
    for (const Json& model : tags.at("models")) {
      const std::string name = ascii_lower(model.at("name").get<std::string>());
      if (name == ascii_lower(model_) || name == ascii_lower(model_) + ":latest") return model.at("digest");
    }
    throw Error(
        fmt::format("Ollama at {0} has no model '{1}'; run `ollama pull {1}`", parse_url(base_).origin(), model_));
  }

  // Without `truncate`, Ollama would drop the start of a long prompt in silence.
  Reply complete(const Prompt& prompt) override {
    const Json body{
        {"model", model_},
        {"messages",
         Json::array({{{"role", "system"}, {"content", prompt.system}}, {{"role", "user"}, {"content", prompt.user}}})},
        {"stream", false},
        {"format", prompt.schema},
        {"think", false},
        {"truncate", false},
        {"options",
         {{"temperature", 0}, {"seed", 1}, {"num_ctx", context_for(prompt)}, {"num_predict", prompt.max_tokens}}}};
    const Json response = client().call({base_ + "/api/chat", headers_, to_text(body)});
    // Ollama gives no reason when it stops a model that repeats itself.
    const std::string reason = response.value("done_reason", "unfinished");
    return {response.at("message").at("content"), reason == "stop" ? "" : stopped_early(reason),
            count_at(response, "/prompt_eval_count"), count_at(response, "/eval_count")};
  }

  Embeddings embed(const std::vector<std::string>& texts) override {
    const Json body{{"model", model_}, {"input", texts}, {"truncate", false}};
    const Json response = client().call({base_ + "/api/embed", headers_, to_text(body)});
    return {response.at("embeddings").get<std::vector<Vector>>(), count_at(response, "/prompt_eval_count")};
  }

 private:
  std::string model_;
  std::string base_;
  Headers headers_;
};

}  // namespace

Provider ollama_provider() {
  return {.name = "ollama",
          .service = make_service<Ollama>,
          .endpoint_variable = "OLLAMA_HOST",
          .key_variable = "OLLAMA_API_KEY",
          .embedding_batch = 32};
}

}  // namespace rcg::providers
