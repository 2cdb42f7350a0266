#include "server/mcp_tools.hpp"

#include <fmt/format.h>

#include "rcg/support/escape.hpp"
#include "server/arguments.hpp"
#include "server/job.hpp"

namespace rcg::server {
namespace {

// An answer goes into a model's context.
constexpr std::size_t kLongestText = 60'000;
constexpr std::size_t kLongestJson = 1'000'000;

std::vector<Parameter> tool_parameters(const Operation& tool) { return with_format(tool, {"text", "json"}); }

Json text_block(const std::string& text) { return {{"type", "text"}, {"text", text}}; }

Json tool_failure(const std::string& message) {
  return {{"content", Json::array({text_block(printable(clipped(message, 2000)))})}, {"isError", true}};
}

Json json_answer(const std::string& text) {
  if (text.size() > kLongestJson) {
    return tool_failure(
        fmt::format("the answer has {} bytes of JSON, which is too much. Ask for less, or for text", text.size()));
  }
  const Json answer = Json::parse(text);
  return {
      {"content", Json::array({text_block(compact_json(answer))})}, {"structuredContent", answer}, {"isError", false}};
}

Json text_answer(Outcome outcome) {
  if (outcome.text.size() > kLongestText) {
    outcome.warnings.push_back(
        fmt::format("the answer is cut off after {} of its {} bytes; ask for less", kLongestText, outcome.text.size()));
  }
  Json content = Json::array({text_block(clipped(outcome.text, kLongestText))});
  for (const std::string& warning : outcome.warnings) content.push_back(text_block("warning: " + warning));
  return {{"content", content}, {"isError", false}};
}

}  // namespace

Json tool_list() {
  Json tools = Json::array();
  for (const Operation& tool : operations()) {
    if (!tool.is_tool) continue;
    tools.push_back(
        {{"name", tool.name},
         {"title", tool.summary},
         {"description", tool.description},
         {"inputSchema", schema_of(tool_parameters(tool))},
         {"annotations", {{"readOnlyHint", !tool.writes}, {"destructiveHint", false}, {"openWorldHint", false}}}});
  }
  return tools;
}

Json call_tool(const Operation& tool, const Json& arguments, const std::string& folder, const Workers& workers) {
  Job job{tool.name};
  try {
    job.arguments = checked_arguments(tool_parameters(tool), arguments);
  } catch (const BadRequest& error) {
    return tool_failure(error.what());
  }
  job.arguments.emplace("format", "text");
  Outcome outcome = dispatch(job, folder, workers);
  if (outcome.kind != Outcome::Kind::answered) return tool_failure(outcome.text);
  return job.arguments.at("format") == "json" ? json_answer(outcome.text) : text_answer(std::move(outcome));
}

}  // namespace rcg::server
