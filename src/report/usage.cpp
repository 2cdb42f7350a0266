#include "rcg/report/usage.hpp"

#include <fmt/format.h>

#include "rcg/support/escape.hpp"
#include "report/json_parts.hpp"
#include "report/phrases.hpp"

namespace rcg::report {

std::string usage_line(const std::string& model, const providers::Usage& usage) {
  // A command does not tell its tokens.
  const std::string tokens = usage.input_tokens + usage.output_tokens == 0
                                 ? ""
                                 : fmt::format(", {} tokens in, {} out", usage.input_tokens, usage.output_tokens);
  return fmt::format(
      "{}: {}{}{}; {} from the cache", model, counted(usage.calls, "call"),
      usage.retries > 0 ? fmt::format(" and {} {}", usage.retries, usage.retries == 1 ? "retry" : "retries") : "",
      tokens, usage.reused);
}

std::string render_plan(const std::map<std::string, providers::Usage>& usage, std::size_t max_calls, bool as_json) {
  std::size_t calls = 0;
  Json models = Json::array();
  std::string text;
  for (const auto& [model, used] : usage) {
    calls += used.calls;
    models.push_back(
        {{"model", model}, {"calls", used.calls}, {"input_tokens", used.input_tokens}, {"cached", used.reused}});
    text += fmt::format("{}: {}, about {} tokens in; {} from the cache\n", printable(model),
                        counted(used.calls, "call"), used.input_tokens, used.reused);
  }
  if (as_json)
    return json_document({{"dry_run", true}, {"calls", calls}, {"max_calls", max_calls}, {"models", models}});
  text += fmt::format("dry run: {} would be made", counted(calls, "call"));
  if (calls > max_calls) text += fmt::format(", but --max-calls allows {}", max_calls);
  return text + (calls > 0 ? ". Calls that depend on their replies are not counted.\n" : ".\n");
}

std::string render_replies(const providers::KeyedReplies& replies, std::string_view done, bool as_json) {
  std::map<std::pair<std::string, std::string>, providers::Usage> by_model;
  for (const auto& [key, reply] : replies) {
    if (key.task == providers::kVersionTask) continue;
    providers::Usage& usage = by_model[{key.provider + ':' + key.model, key.version}];
    ++usage.answered;
    usage.input_tokens += reply.input_tokens;
    usage.output_tokens += reply.output_tokens;
  }
  const auto replies_text = [](std::size_t count) {
    return fmt::format("{} {}", count, count == 1 ? "reply" : "replies");
  };
  std::size_t total = 0;
  Json models = Json::array();
  std::string text;
  for (const auto& [identity, usage] : by_model) {
    const auto& [model, version] = identity;
    total += usage.answered;
    models.push_back({{"model", model},
                      {"version", or_null(version)},
                      {"replies", usage.answered},
                      {"input_tokens", usage.input_tokens},
                      {"output_tokens", usage.output_tokens}});
    text += fmt::format("{}: {}, {} tokens in, {} out\n",
                        printable(version.empty() ? model : fmt::format("{} ({:.12})", model, version)),
                        replies_text(usage.answered), usage.input_tokens, usage.output_tokens);
  }
  if (as_json) return json_document({{"replies", total}, {"models", models}});
  return text + fmt::format("{} {}\n", replies_text(total), done);
}

}  // namespace rcg::report
