#include <fmt/format.h>

#include "rcg/config/input.hpp"
#include "rcg/review/reply.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::review {
namespace {

using providers::Json;

constexpr std::size_t kLongestReply = std::size_t{1} << 20U;
constexpr std::size_t kLongestReason = 1'000;
constexpr int kDeepestReply = 16;

// Null unless it is one whole object.
Json object_in(std::string_view text, std::string& fault) {
  const auto bound = [](int depth, Json::parse_event_t, const Json&) {
    if (depth > kDeepestReply) throw BadReply("the reply is nested too deeply");
    return true;
  };
  try {
    const Json value = Json::parse(text, bound);
    return value.is_object() ? value : Json();
  } catch (const Json::exception& error) {
    fault = error.what();
    return {};
  }
}

Json document_in(std::string_view text) {
  std::string fault = "it has no {...}";
  // Remarks may have braces of their own, so the object is also looked for within a fence.
  for (const std::string_view fence : {"", "```"}) {
    const std::size_t open = text.find('{', text.find(fence));
    const std::size_t close = text.rfind('}', text.rfind(fence));
    if (open == std::string_view::npos || close == std::string_view::npos || close < open) continue;
    if (Json value = object_in(text.substr(open, close - open + 1), fault); value.is_object()) return value;
  }
  throw BadReply("the reply is not one JSON object: " + clipped(fault, 300));
}

const Json& field_of(const Json& object, const std::string& where, const char* name,
                     bool (Json::*fits)() const noexcept, std::string_view wanted) {
  if (!object.contains(name) || !(object[name].*fits)())
    throw BadReply(fmt::format("{} needs \"{}\", which is {}", where, name, wanted));
  return object[name];
}

std::string words_in(const Json& object, const std::string& where, const char* name) {
  const std::string text = field_of(object, where, name, &Json::is_string, "a string");
  if (trim(text).empty()) throw BadReply(fmt::format("{} has an empty \"{}\"", where, name));
  return std::string(trim(text));
}

std::string reason_in(const Json& object, const std::string& where) {
  return clipped(one_line(words_in(object, where, "why")), kLongestReason);
}

Reply::Citation citation_in(const Json& finding, const std::string& owner, const char* name) {
  const Json& side = field_of(finding, owner, name, &Json::is_object, "an object with file, line and quote");
  const std::string where = fmt::format("{}.{}", owner, name);
  const auto line = field_of(side, where, "line", &Json::is_number_unsigned, "a line's number").get<std::uint64_t>();
  return {words_in(side, where, "file"), static_cast<int>(std::min<std::uint64_t>(line, 1'000'000'000)),
          words_in(side, where, "quote")};
}

}  // namespace

Json reply_schema() {
  using providers::object_schema;
  const Json text = providers::plain_schema("string");
  const Json side = object_schema({{"file", text}, {"line", providers::plain_schema("integer")}, {"quote", text}});
  const Json finding =
      object_schema({{"a", side}, {"b", side}, {"why", text}, {"sure", providers::plain_schema("boolean")}});
  return object_schema({{"task", text},
                        {"findings", providers::array_schema(finding)},
                        {"compatible", providers::array_schema(object_schema({{"finding", text}, {"why", text}}))}});
}

Reply parse_reply(std::string_view text) {
  if (text.size() > kLongestReply) throw BadReply("the reply is larger than 1 MiB");
  Json document;
  try {
    document = document_in(config::decode_text(text));
  } catch (const config::InputError&) {
    throw BadReply("the reply is not UTF-8 text");
  }
  Reply reply;
  if (document.contains("task") && document["task"].is_string()) reply.task = trim(document["task"].get<std::string>());
  for (const Json& finding : field_of(document, "the reply", "findings", &Json::is_array, "a list, even if empty")) {
    const std::string where = fmt::format("findings[{}]", reply.findings.size());
    reply.findings.push_back({citation_in(finding, where, "a"), citation_in(finding, where, "b"),
                              field_of(finding, where, "sure", &Json::is_boolean, "true or false").get<bool>(),
                              reason_in(finding, where)});
  }
  if (!document.contains("compatible") || document["compatible"].is_null()) return reply;
  for (const Json& entry : field_of(document, "the reply", "compatible", &Json::is_array, "a list")) {
    const std::string where = fmt::format("compatible[{}]", reply.compatible.size());
    reply.compatible.push_back({words_in(entry, where, "finding"), reason_in(entry, where)});
  }
  return reply;
}

}  // namespace rcg::review
