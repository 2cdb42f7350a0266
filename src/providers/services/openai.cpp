#include <fmt/format.h>

#include "providers/encoding.hpp"
#include "providers/schema.hpp"
#include "providers/service.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

constexpr const char* kOpenAiEndpoint = "https://api.openai.com/v1";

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
      reply.value = message.at("content");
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
  Json chat(const Prompt& prompt) {
    Json body{{"model", model_},
              {"messages", Json::array({{{"role", "system"}, {"content", prompt.system}},
                                        {{"role", "user"}, {"content", prompt.user}}})},
              {"response_format",
               {{"type", "json_schema"},
                {"json_schema", {{"name", prompt.name}, {"strict", true}, {"schema", prompt.schema}}}}},
              {"max_completion_tokens", prompt.max_tokens}};
    if (takes_temperature_) body["temperature"] = 0;
    try {
      return client().call({base_ + "/chat/completions", headers_, to_text(body)});
    } catch (const CallFailed& failure) {
      // Reasoning models refuse one, and a name does not tell which those are.
      const bool is_for_temperature =
          failure.kind() == CallFailed::Kind::rejected && has_text(failure.what(), "temperature");
      if (!is_for_temperature || !body.contains("temperature")) throw;
      takes_temperature_ = false;
      return chat(prompt);
    }
  }

  std::string model_;
  std::string base_;
  Headers headers_;
  std::atomic<bool> takes_temperature_ = true;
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
