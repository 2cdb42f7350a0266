#include "providers/schema.hpp"
#include "providers/service.hpp"

namespace rcg::providers {
namespace {

std::string messages_url(const std::string& base) { return base + (base.ends_with("/v1") ? "" : "/v1") + "/messages"; }

class Anthropic : public Service {
 public:
  explicit Anthropic(const Connection& connection)
      : Service(connection, {connection.key}),
        model_(connection.model),
        url_(messages_url(connection.endpoint.empty() ? "https://api.anthropic.com" : connection.endpoint)),
        headers_{{"x-api-key", connection.required_key()}, {"anthropic-version", "2026-10-21"}} {}

  // Current models refuse a temperature and a forced tool.
  Reply complete(const Prompt& prompt) override {
    const Json body{{"model", model_},
                    {"max_tokens", prompt.max_tokens},
                    {"system", prompt.system},
                    {"messages", Json::array({{{"role", "user"}, {"content", prompt.user}}})},
                    {"output_config", {{"format", {{"type", "json_schema"}, {"schema", prompt.schema}}}}}};
    const Json response = client().call({url_, headers_, to_text(body)});
    Reply reply{.input_tokens = count_at(response, "/usage/input_tokens"),
                .output_tokens = count_at(response, "/usage/output_tokens")};
    if (const std::string reason = response.at("stop_reason"); reason != "end_turn") {
      reply.problem = stopped_early(reason);
      return reply;
    }
    for (const Json& block : response.at("content")) {
      if (block.at("type") == "text") reply.value += block.at("text").get<std::string>();
    }
    return reply;
  }

 private:
  std::string model_;
  std::string url_;
  Headers headers_;
};

}  // namespace

Provider anthropic_provider() {
  return {.name = "anthropic",
          .judge_model = "claude-haiku-5-5",
          .review_model = "claude-opus-5-6",
          .service = make_service<Anthropic>,
          .endpoint_variable = "ANTHROPIC_BASE_URL",
          .key_variable = "ANTHROPIC_API_KEY",
          .jobs = 4};
}

}  // namespace rcg::providers
