#include <fmt/format.h>

#include "providers/access.hpp"
#include "providers/schema.hpp"
#include "providers/service.hpp"
#include "providers/services/sigv4.hpp"
#include "rcg/process/process.hpp"
#include "rcg/support/encoding.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

// The ways to ask for a schema, best first. Which of them a model takes shows only by trying.
enum class Shaping { output_format, forced_tool, offered_tool };

AwsCredentials aws_credentials() {
  return {secret_from("AWS_ACCESS_KEY_ID"), secret_from("AWS_SECRET_ACCESS_KEY"), secret_from("AWS_SESSION_TOKEN")};
}

std::string aws_region(const Connection& connection) {
  std::string region = env_value("AWS_REGION").value_or(env_value("AWS_DEFAULT_REGION").value_or(connection.region));
  if (region.empty() || percent_encode(region) != region) {
    throw Error("bedrock needs a region, such as us-east-1: set AWS_REGION");
  }
  return region;
}

Json converse_body(const Prompt& prompt, Shaping shaping) {
  const auto text_block = [](const std::string& text) { return Json::array({{{"text", text}}}); };
  Json body{{"system", text_block(prompt.system)},
            {"messages", Json::array({{{"role", "user"}, {"content", text_block(prompt.user)}}})},
            {"inferenceConfig", {{"maxTokens", prompt.max_tokens}}}};
  if (shaping == Shaping::output_format) {
    body["outputConfig"]["textFormat"] = {
        {"type", "json_schema"},
        {"structure", {{"jsonSchema", {{"name", prompt.name}, {"schema", to_text(prompt.schema)}}}}}};
    return body;
  }
  const Json tool{
      {"name", prompt.name}, {"description", "Records the answer."}, {"inputSchema", {{"json", prompt.schema}}}};
  body["toolConfig"]["tools"] = Json::array({{{"toolSpec", tool}}});
  body["toolConfig"]["toolChoice"] =
      shaping == Shaping::forced_tool ? Json{{"tool", {{"name", prompt.name}}}} : Json{{"auto", Json::object()}};
  return body;
}

class Bedrock : public Service {
 public:
  explicit Bedrock(const Connection& connection, AwsCredentials credentials = aws_credentials())
      : Service(connection, {connection.key, credentials.key_id, credentials.secret, credentials.session_token}),
        api_key_(connection.key),
        credentials_(std::move(credentials)),
        region_(aws_region(connection)) {
    if (api_key_.empty() && (credentials_.key_id.empty() || credentials_.secret.empty())) {
      throw Error(
          "bedrock needs AWS_BEARER_TOKEN_BEDROCK, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY; "
          "`aws configure export-credentials --format env` prints those of a profile");
    }
    const std::string base = connection.endpoint.empty()
                                 ? fmt::format("https://bedrock-runtime.{}.amazonaws.com", region_)
                                 : connection.endpoint;
    model_url_ = fmt::format("{}/model/{}", base, percent_encode(connection.model));
  }

  Reply complete(const Prompt& prompt) override {
    const Json response = converse(prompt, shaping_);
    Reply reply{.input_tokens = count_at(response, "/usage/inputTokens"),
                .output_tokens = count_at(response, "/usage/outputTokens")};
    if (const std::string reason = response.at("stopReason"); reason != "end_turn" && reason != "tool_use") {
      reply.problem = stopped_early(reason);
      return reply;
    }
    for (const Json& block : response.at("output").at("message").at("content")) {
      if (block.contains("toolUse")) {
        reply.value = to_text(block["toolUse"].at("input"));
        break;
      }
      reply.value += block.value("text", "");
    }
    return reply;
  }

  // Titan's form. Its defaults are 1,024 dimensions in version 2, and version 1 takes no other field.
  Embeddings embed(const std::vector<std::string>& texts) override {
    const Json response = post("/invoke", {{"inputText", texts.front()}});
    return {{response.at("embedding").get<Vector>()}, count_at(response, "/inputTextTokenCount")};
  }

 private:
  Json converse(const Prompt& prompt, Shaping shaping) {
    try {
      Json response = post("/converse", converse_body(prompt, shaping));
      shaping_ = shaping;
      return response;
    } catch (const CallFailed& failure) {
      if (failure.kind() != CallFailed::Kind::rejected || shaping == Shaping::offered_tool) throw;
      return converse(prompt, shaping == Shaping::output_format ? Shaping::forced_tool : Shaping::offered_tool);
    }
  }

  Json post(const std::string& action, const Json& body) {
    return client().call({model_url_ + action, {}, to_text(body)}, [this](HttpRequest& attempt) {
      if (api_key_.empty()) {
        sign_v4(attempt, credentials_, region_, "bedrock", std::time(nullptr));
      } else {
        attempt.headers["authorization"] = "Bearer " + api_key_;
      }
    });
  }

  std::string api_key_;
  AwsCredentials credentials_;
  std::string region_;
  std::string model_url_;
  std::atomic<Shaping> shaping_ = Shaping::output_format;
};

}  // namespace

Provider bedrock_provider() {
  return {.name = "bedrock",
          .review_model = "global.anthropic.claude-sonnet-4-6",
          .embedding_model = "amazon.titan-embed-text-v2:0",
          .service = make_service<Bedrock>,
          .endpoint_variable = "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
          .key_variable = "AWS_BEARER_TOKEN_BEDROCK",
          .embedding_batch = 1,
          .jobs = 4};
}

}  // namespace rcg::providers
