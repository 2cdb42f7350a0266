#include <fmt/format.h>

#include "providers/schema.hpp"
#include "providers/service.hpp"
#include "rcg/support/encoding.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

constexpr const char* kOpenAiEndpoint = "https://api.openai.com/v1";
constexpr long kUnknownField = 422;

// Mistral may send a list of parts, with the model's thinking among them.
std::string text_in(const Json& content) {
  if (!content.is_array()) return content;
  std::string text;
  for (const Json& part : content) {
    if (part.value("type", "") == "text") text += part.at("text").get<std::string>();
  }
  return text;
}

// OpenAI itself, and the servers that speak as it does: llama.cpp, vLLM, gateways.
class OpenAi : public Service {
 public:
  explicit OpenAi(const Connection& connection)
      : Service(connection, {connection.key}),
        model_(connection.model),
        base_(connection.endpoint.empty() ? kOpenAiEndpoint : connection.endpoint) {
    if (parse_url(base_).path == "/") base_ += "/v1";
    if (!connection.key.empty() || base_ == kOpenAiEndpoint) {
      headers_["authorization"] = "Bearer " + connection.required_key();
    }
  }

  // llama.cpp serves whichever weights it was started with, under any name, but describes them.
  std::string version() override {
    if (base_ == kOpenAiEndpoint) return "";
    try {
      const Json models = client().call({base_ + "/models", headers_}).value("data", Json::array());
      for (const Json& model : models) {
        if (!model.contains("meta") || (models.size() > 1 && model.value("id", "") != model_)) continue;
        std::string traits;
        for (const char* trait : {"/meta/n_vocab", "/meta/n_embd", "/meta/n_params", "/meta/size"}) {
          traits += fmt::format("{} ", count_at(model, trait));
        }
        return sha256_hex(traits).substr(0, 12);
      }
    } catch (const CallFailed& failure) {
      // A gateway need not list its models, or let every key see them.
      const bool is_declined = failure.status() != 0 && failure.kind() != CallFailed::Kind::outage;
      if (!is_declined && failure.kind() != CallFailed::Kind::bad_reply) throw;
    }
    return "";
  }

  Reply complete(const Prompt& prompt) override {
    const Json response = chat(prompt);
    const Json& choice = response.at("choices").at(0);
    const Json& message = choice.at("message");
    Reply reply{.input_tokens = count_at(response, "/usage/prompt_tokens"),
                .output_tokens = count_at(response, "/usage/completion_tokens")};
    const Json refusal = message.value("refusal", Json());
    if (refusal.is_string() && !refusal.get<std::string>().empty()) {
      reply.problem = stopped_early("refusal");
    } else if (const std::string reason = choice.at("finish_reason"); reason != "stop") {
      reply.problem = stopped_early(reason);
    } else {
      reply.value = text_in(message.at("content"));
    }
    return reply;
  }

  Embeddings embed(const std::vector<std::string>& texts) override {
    const Json body{{"model", model_}, {"input", texts}, {"encoding_format", "float"}};
    const Json response = client().call({base_ + "/embeddings", headers_, to_text(body)});
    Embeddings embeddings{std::vector<Vector>(texts.size()), count_at(response, "/usage/prompt_tokens")};
    for (const Json& item : response.at("data")) {
      if (const std::size_t index = item.at("index"); index < texts.size()) {
        item.at("embedding").get_to(embeddings.vectors[index]);
      }
    }
    return embeddings;
  }

 private:
  Json chat_request(const Prompt& prompt) const {
    const bool has_schema = takes_schema_;
    // Without a schema, DeepSeek wants this word in the prompt.
    const std::string system = has_schema ? prompt.system : prompt.system + "\n\nReply in json.";
    Json body{{"model", model_},
              {"messages",
               Json::array({{{"role", "system"}, {"content", system}}, {{"role", "user"}, {"content", prompt.user}}})},
              {"response_format", {{"type", has_schema ? "json_schema" : "json_object"}}}};
    if (has_schema)
      body["response_format"]["json_schema"] = {{"name", prompt.name}, {"strict", true}, {"schema", prompt.schema}};
    body[has_schema && takes_completion_limit_ ? "max_completion_tokens" : "max_tokens"] = prompt.max_tokens;
    if (takes_temperature_) body["temperature"] = 0;
    return body;
  }

  // Neither a model's name nor a gateway's address tells what it takes, so its refusals do. False if this one is about
  // nothing that `body` can do without.
  bool learn_from(const CallFailed& refusal, const Json& body) {
    const std::string message = refusal.what();
    if (has_text(message, "temperature") && body.contains("temperature")) {
      takes_temperature_ = false;
    } else if ((has_text(message, "max_completion_tokens") || refusal.status() == kUnknownField) &&
               body.contains("max_completion_tokens")) {
      takes_completion_limit_ = false;
    } else if ((has_text(message, "response_format") || has_text(message, "json_schema")) &&
               body["response_format"].contains("json_schema")) {
      takes_schema_ = false;
    } else {
      return false;
    }
    return true;
  }

  Json chat(const Prompt& prompt) {
    for (;;) {
      const Json body = chat_request(prompt);
      try {
        return client().call({base_ + "/chat/completions", headers_, to_text(body)});
      } catch (const CallFailed& failure) {
        if (failure.kind() != CallFailed::Kind::rejected || !learn_from(failure, body)) throw;
      }
    }
  }

  std::string model_;
  std::string base_;
  Headers headers_;
  std::atomic<bool> takes_temperature_ = true;       // reasoning models do not
  std::atomic<bool> takes_completion_limit_ = true;  // Mistral does not
  std::atomic<bool> takes_schema_ = true;            // DeepSeek does not
};

}  // namespace

Provider openai_provider() {
  return {.name = "openai",
          .embedding_model = "text-embedding-3-small",
          .service = make_service<OpenAi>,
          .endpoint_variable = "OPENAI_BASE_URL",
          .key_variable = "OPENAI_API_KEY",
          .embedding_batch = 64,
          .jobs = 4};
}

}  // namespace rcg::providers
