#include <string>

#include "rcg/server/api.hpp"
#include "server/arguments.hpp"
#include "server/refusal.hpp"

namespace rcg::embedded {
// The fixed routes and the schemas of the answers.
std::string_view openapi_frame();
}  // namespace rcg::embedded

namespace rcg::server {
namespace {

Json reference_to(const std::string& component) { return {{"$ref", "#/components/" + component}}; }

Json responses_of(const Operation& operation) {
  Json content;
  for (const std::string& format : operation.formats) {
    content[media_type_of(format)]["schema"] = format == "json"    ? reference_to("schemas/" + operation.name)
                                               : format == "sarif" ? Json{{"type", "object"}}
                                                                   : Json{{"type", "string"}};
  }
  Json responses;
  responses["200"] = {{"description", "The answer, whatever its verdict on the rules"},
                      {"headers", {{"Rcg-Warning", reference_to("headers/warning")}}},
                      {"content", content}};
  for (const Refusal& refusal : kRefusals) {
    responses[std::to_string(refusal.status)] = reference_to("responses/" + std::string(refusal.code));
  }
  return responses;
}

Json description_of(const Operation& operation) {
  const std::vector<Parameter> parameters = with_format(operation, operation.formats);
  Json json{{"operationId", operation.name}, {"summary", operation.summary}, {"description", operation.description}};
  json["parameters"].push_back(reference_to("parameters/repository"));
  if (operation.method == "GET") {
    for (const Parameter& parameter : parameters) {
      json["parameters"].push_back({{"name", parameter.name},
                                    {"in", "query"},
                                    {"description", parameter.help},
                                    {"required", parameter.required},
                                    {"schema", schema_of(parameter)}});
    }
  } else {
    const Json schema = schema_of(parameters);
    json["requestBody"]["required"] = schema.contains("required");
    json["requestBody"]["content"]["application/json"]["schema"] = schema;
  }
  json["responses"] = responses_of(operation);
  return json;
}

}  // namespace

std::string openapi() {
  Json json = Json::parse(embedded::openapi_frame());
  json["info"]["version"] = RCG_VERSION;
  for (const Operation& operation : operations()) {
    if (operation.method.empty()) continue;
    json["paths"]["/v1/repositories/{repository}/" + operation.name][operation.method == "GET" ? "get" : "post"] =
        description_of(operation);
  }
  for (const Refusal& refusal : kRefusals) {
    Json& response = json["components"]["responses"][std::string(refusal.code)];
    response["description"] = refusal.meaning;
    response["content"]["application/json"]["schema"] = reference_to("schemas/error");
  }
  return json.dump(2) + '\n';
}

}  // namespace rcg::server
