#include "facts/documents.hpp"

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "rcg/support/pattern.hpp"
#include "rcg/support/text.hpp"

namespace rcg::facts {
namespace {

// No fact lies deeper.
constexpr int kDeepest = 10;

Value scalar(std::string text) { return {Value::Kind::scalar, std::move(text)}; }

void add_member(Value& map, std::string_view key, Value member) {
  member.key = key;
  map.items.push_back(std::move(member));
}

Value from_json(const nlohmann::json& json, int depth) {
  if (json.is_null() || depth > kDeepest) return {};
  if (!json.is_structured()) return scalar(json.is_string() ? json.get<std::string>() : json.dump());
  Value value{json.is_array() ? Value::Kind::list : Value::Kind::map};
  value.items.reserve(json.size());
  for (const auto& item : json.items()) add_member(value, item.key(), from_json(item.value(), depth + 1));
  return value;
}

Value from_toml(const toml::node& node, int depth) {
  Value value;
  if (depth > kDeepest) return value;
  if (const toml::table* table = node.as_table()) {
    value.kind = Value::Kind::map;
    for (const auto& [key, member] : *table) add_member(value, key.str(), from_toml(member, depth + 1));
  } else if (const toml::array* array = node.as_array()) {
    value.kind = Value::Kind::list;
    for (const toml::node& item : *array) value.items.push_back(from_toml(item, depth + 1));
  } else if (node.is_boolean()) {
    value = scalar(node.value_or(false) ? "true" : "false");
  } else {
    value = scalar(node.is_number() ? fmt::format("{}", node.value_or(0.0)) : node.value_or(std::string()));
  }
  value.line = static_cast<int>(node.source().begin.line);
  return value;
}

Value from_xml(const pugi::xml_node& node, int depth) {
  Value value{Value::Kind::map, std::string(trim(node.child_value()))};
  for (const pugi::xml_attribute& attribute : node.attributes())
    add_member(value, attribute.name(), scalar(attribute.value()));
  for (const pugi::xml_node& child : node.children()) {
    if (child.type() == pugi::node_element && depth < kDeepest)
      add_member(value, child.name(), from_xml(child, depth + 1));
  }
  return value;
}

}  // namespace

Value parse_json(std::string_view text) {
  auto json = nlohmann::json::parse(text, nullptr, false, true);
  if (json.is_discarded()) {
    // Editors and Biome allow these, and the library does not.
    static const Pattern trailing_comma(R"("(?:[^"\\]++|\\.)*+"(*SKIP)(*FAIL)|,(?=(?:\s|//.*+)*+[}\]]))");
    std::string strict(text);
    for (const Pattern::Match& comma : trailing_comma.find_all(text)) strict[offset_in(text, comma[0])] = ' ';
    json = nlohmann::json::parse(strict, nullptr, false, true);
  }
  if (!json.is_object()) throw config::InputError(0, "it is not a valid JSON object");
  return from_json(json, 0);
}

Value parse_toml(std::string_view text) {
  // toml++ limits the nesting of brackets, but recurses once for each part of a dotted key.
  constexpr std::ptrdiff_t kMostDots = 200;
  for (const std::string_view line : split(text, '\n')) {
    if (std::ranges::count(line, '.') > kMostDots) throw config::InputError(0, "a line holds too many dots");
  }
  const toml::parse_result parsed = toml::parse(text);
  if (!parsed) throw config::InputError(static_cast<int>(parsed.error().source().begin.line), "it is not valid TOML");
  return from_toml(parsed.table(), 0);
}

Value parse_xml(std::string_view text) {
  pugi::xml_document document;
  if (!document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8))
    throw config::InputError(0, "it is not valid XML");
  return from_xml(document.document_element(), 0);
}

Value parse_ini(std::string_view text) {
  Value file{Value::Kind::map};
  add_member(file, "", {Value::Kind::map});
  int number = 0;
  std::size_t key_indent = 0;
  for (const std::string_view whole : split(text, '\n')) {
    ++number;
    const std::string_view line = trim(whole);
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;
    Value& section = file.items.back();
    const std::size_t indent = offset_in(whole, line);
    if (indent > key_indent && !section.items.empty()) {
      section.items.back().text.append("\n").append(line);
    } else if (line.starts_with('[') && line.ends_with(']')) {
      add_member(file, line.substr(1, line.size() - 2), {.kind = Value::Kind::map, .line = number});
    } else if (const auto sign = line.find_first_of("=:"); sign != std::string_view::npos) {
      add_member(section, trim(line.substr(0, sign)), scalar(std::string(trim(line.substr(sign + 1)))));
      section.items.back().line = number;
      key_indent = indent;
    }
  }
  return file;
}

const Value& at(const Value& value, std::string_view path) {
  static const Value none;
  const Value* reached = &value;
  for (const std::string_view key : split(path, '/')) {
    const auto member = std::ranges::find(reached->items, key, &Value::key);
    if (member == reached->items.end()) return none;
    reached = &*member;
  }
  return *reached;
}

}  // namespace rcg::facts
