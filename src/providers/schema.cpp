#include "providers/schema.hpp"

#include <fmt/format.h>

#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

struct Misfit {
  std::string problem;
};

bool has_schema_type(const Json& value, const std::string& type) {
  return type == "integer" ? value.is_number_integer() : type == value.type_name();
}

Json fitted(const Json& value, const Json& schema, const std::string& name) {
  const std::string type = schema["type"];
  if (!has_schema_type(value, type)) throw Misfit{fmt::format("{} is not of type {}", name, type)};
  if (type == "object") {
    Json object = Json::object();
    for (const auto& [key, field] : schema["properties"].items()) {
      if (!value.contains(key)) throw Misfit{fmt::format("`{}` is missing", key)};
      object[key] = fitted(value[key], field, fmt::format("`{}`", key));
    }
    return object;
  }
  if (type == "array") {
    Json array = Json::array();
    for (const Json& item : value) array.push_back(fitted(item, schema["items"], "an item of " + name));
    return array;
  }
  if (!schema.contains("enum")) return value;
  Json choice = ascii_lower(value.get<std::string>());
  if (!contains(schema["enum"], choice)) throw Misfit{name + " is none of its allowed values"};
  return choice;
}

// A server that does not enforce the schema lets the model put its answer in a code block.
std::string_view without_fence(std::string_view text) {
  text = trim(text);
  const std::size_t start = text.find('\n');
  if (!text.starts_with("```") || !text.ends_with("```") || start == std::string_view::npos) return text;
  return text.substr(start, text.size() - 3 - start);
}

}  // namespace

Json object_schema(const std::vector<std::pair<std::string, Json>>& fields) {
  Json schema{{"type", "object"}, {"additionalProperties", false}};
  for (const auto& [name, field] : fields) {
    schema["properties"][name] = field;
    schema["required"].push_back(name);
  }
  return schema;
}

Json array_schema(Json items) { return {{"type", "array"}, {"items", std::move(items)}}; }

Json enum_schema(const std::vector<std::string>& lower_case_values) {
  return {{"type", "string"}, {"enum", lower_case_values}};
}

Json plain_schema(const std::string& type) { return {{"type", type}}; }

std::string to_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

Answer read_reply(std::string_view text, const Json& schema) {
  const Json value = Json::parse(without_fence(text), nullptr, false);
  if (value.is_discarded()) return {.problem = "the reply is not JSON"};
  try {
    return {.value = fitted(value, schema, "it")};
  } catch (const Misfit& misfit) {
    return {.problem = "the reply does not fit the schema: " + misfit.problem};
  }
}

}  // namespace rcg::providers
