#include "server/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::server {
namespace {

constexpr int kDeepestNesting = 32;
constexpr int kMostValues = 10'000;
constexpr int kLargestCount = 1'000'000;

std::string quoted_name(std::string_view name) { return '\'' + printable(clipped(name, 80)) + '\''; }

const Parameter& parameter_named(const std::vector<Parameter>& parameters, const std::string& name) {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  if (found != parameters.end()) return *found;
  std::vector<std::string> names;
  names.reserve(parameters.size());
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  throw BadRequest(fmt::format("unknown parameter {}; choose from {}", quoted_name(name), join(names, ", ")));
}

// What `value` should have been, or nothing if it fits.
std::string unmet_demand(const Parameter& parameter, const Json& value) {
  using Kind = Parameter::Kind;
  if (parameter.kind == Kind::flag) return value.is_boolean() ? "" : "true or false";
  // Some clients can pass an object only as its text.
  if (parameter.kind == Kind::object) return value.is_object() || value.is_string() ? "" : "a JSON object";
  if (parameter.kind == Kind::fraction) {
    return value.is_number() && value >= 0 && value <= 1 ? "" : "a number between 0 and 1";
  }
  if (parameter.kind == Kind::count) {
    const bool fits = value.is_number_unsigned() && value >= 1 && value <= kLargestCount;
    return fits ? "" : fmt::format("a whole number from 1 to {}", kLargestCount);
  }
  if (!value.is_string()) return "a string";
  const auto& text = value.get_ref<const std::string&>();
  if (!parameter.choices.empty())
    return contains(parameter.choices, text) ? "" : "one of " + join(parameter.choices, ", ");
  if (text.empty()) return "a string that is not empty";
  if (text.find('\0') != std::string::npos || Json::parse(compact_json(value)) != value)
    return "UTF-8 text without NUL";
  if (parameter.kind == Kind::revision && text.starts_with('-')) return "a revision, not an option";
  return "";
}

}  // namespace

Json parse_request(std::string_view text) {
  // Copying or printing a value recurses, and each new key of an object is compared with all the others.
  auto bound = [values = 0](int depth, Json::parse_event_t, Json&) mutable {
    if (depth > kDeepestNesting || ++values > kMostValues)
      throw BadRequest("the JSON is too deep or has too many parts");
    return true;
  };
  try {
    return Json::parse(text, bound);
  } catch (const Json::parse_error& error) {
    throw BadRequest(fmt::format("the request is not valid JSON, at byte {}", error.byte));
  } catch (const Json::out_of_range&) {
    throw BadRequest("a number in the request is too large");
  }
}

Json checked_arguments(const std::vector<Parameter>& parameters, const Json& given) {
  if (!given.is_object()) throw BadRequest("the arguments must be a JSON object");
  Json arguments = Json::object();
  for (const auto& item : given.items()) {
    const Parameter& parameter = parameter_named(parameters, item.key());
    if (item.value().is_null()) continue;
    if (const std::string demand = unmet_demand(parameter, item.value()); !demand.empty()) {
      throw BadRequest(fmt::format("'{}' must be {}", parameter.name, demand));
    }
    if (item.value() != false) arguments[parameter.name] = item.value();
  }
  for (const Parameter& parameter : parameters) {
    if (!arguments.contains(parameter.name)) {
      if (parameter.required) throw BadRequest(fmt::format("'{}' is missing. {}", parameter.name, parameter.help));
      continue;
    }
    for (const std::string_view other : split_words(parameter.excludes)) {
      if (arguments.contains(std::string(other))) {
        throw BadRequest(fmt::format("give '{}' or '{}', not both", other, parameter.name));
      }
    }
  }
  return arguments;
}

Json typed_fields(const std::vector<Parameter>& parameters, const std::multimap<std::string, std::string>& fields) {
  Json typed = Json::object();
  for (const auto& [name, text] : fields) {
    const bool is_text = schema_of(parameter_named(parameters, name)).at("type") == "string";
    if (typed.contains(name)) throw BadRequest(fmt::format("'{}' is given twice", name));
    const Json value = is_text ? Json() : Json::parse(text, nullptr, false);
    typed[name] = value.is_number() || value.is_boolean() ? value : Json(text);
  }
  return typed;
}

Json schema_of(const Parameter& parameter) {
  using Kind = Parameter::Kind;
  Json schema{{"type", "string"}};
  if (parameter.kind == Kind::flag) schema = {{"type", "boolean"}};
  if (parameter.kind == Kind::object) schema = {{"type", "object"}, {"additionalProperties", true}};
  if (parameter.kind == Kind::fraction) schema = {{"type", "number"}, {"minimum", 0}, {"maximum", 1}};
  if (parameter.kind == Kind::count) schema = {{"type", "integer"}, {"minimum", 1}, {"maximum", kLargestCount}};
  if (!parameter.choices.empty()) schema["enum"] = parameter.choices;
  schema["description"] = parameter.help;
  return schema;
}

Json schema_of(const std::vector<Parameter>& parameters) {
  Json schema{{"type", "object"}, {"properties", Json::object()}, {"additionalProperties", false}};
  for (const Parameter& parameter : parameters) {
    schema["properties"][parameter.name] = schema_of(parameter);
    if (parameter.required) schema["required"].push_back(parameter.name);
  }
  return schema;
}

}  // namespace rcg::server
