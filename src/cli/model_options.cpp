#include "cli/model_options.hpp"

#include <fmt/format.h>

#include <memory>

#include "cli/output.hpp"
#include "cli/progress_meter.hpp"
#include "rcg/process/process.hpp"
#include "rcg/report/usage.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

constexpr std::size_t kReviewSeconds = 600;
constexpr std::size_t kReviewReplyTokens = 16'384;

}  // namespace

void ModelOptions::declare(Arguments& arguments) {
  arguments.text("--extractor", extractor, "What reads the rules: builtin (default), llm, or a served model's name",
                 "NAME");
  declare_without_extractor(arguments);
}

void ModelOptions::declare_without_extractor(Arguments& arguments) {
  const providers::Options usual;
  arguments.under_heading("Model options", [&] {
    arguments.text("--llm", llm, "The language model: anthropic, bedrock, ollama or openai (default: $RCG_LLM)",
                   "PROVIDER[:MODEL]");
    arguments.repeated("--endpoint", session.endpoints, "Where a model is served", "[PROVIDER[:MODEL]=]URL");
    arguments.repeated("--key-file", session.key_files, "A file that holds its key", "[PROVIDER[:MODEL]=]FILE");
    arguments.bounded(
        timeout_flag, session.timeout_seconds, 1, 86'400,
        fmt::format("For one call to a model (default: {}; {} in a review)", usual.timeout_seconds, kReviewSeconds),
        "SECONDS");
    arguments.bounded("--retries", session.retries, 0, 100,
                      fmt::format("Of a failed call (default: {})", usual.retries));
    arguments.bounded("--jobs", session.jobs, 1, 64,
                      "Calls at once (default: 4; 1 to Ollama; one for each core to a local model)");
    arguments.bounded("--max-calls", session.max_calls, 0, 1'000'000'000,
                      fmt::format("The budget of calls to services (default: {})", usual.max_calls));
    arguments.bounded(
        "--max-tokens", session.max_tokens, 1, 1'000'000,
        fmt::format("The longest reply (default: {}; {} in a review)", usual.max_tokens, kReviewReplyTokens));
    arguments.flag("--dry-run", session.dry_run, "Count the calls that services would get, and make none");
    arguments.flag("--offline", session.offline, "Take models' replies from the cache alone");
    arguments.flag("--progress", progress, "Show progress even if stderr is not a terminal");
  });
  arguments.exclusive("--dry-run", "--offline");
}

providers::Options ModelOptions::for_session() const {
  providers::Options options = session;
  const providers::Options usual;
  if (options.timeout_seconds == 0)
    options.timeout_seconds = reads_whole_files ? kReviewSeconds : usual.timeout_seconds;
  if (options.max_tokens == 0) options.max_tokens = reads_whole_files ? kReviewReplyTokens : usual.max_tokens;
  options.progress = [meter = std::make_shared<ProgressMeter>(progress)](std::string_view activity, std::size_t done,
                                                                         std::size_t total) {
    meter->update(activity, done, total);
    if (done == total) meter->erase();
  };
  return options;
}

std::string ModelOptions::llm_name() const { return llm.value_or(env_value("RCG_LLM").value_or("")); }

std::string ModelOptions::extractor_name() const {
  if (extractor.value_or("builtin") == "builtin") return "";
  std::string name = *extractor == "llm" ? llm_name() : *extractor;
  if (name.empty()) throw Error("--extractor llm needs a model: add --llm PROVIDER[:MODEL], or set RCG_LLM");
  return name;
}

std::optional<std::string> ModelOptions::conclude(const providers::UsageByModel& used, bool as_json,
                                                  bool with_stats) const {
  if (session.dry_run) return report::render_plan(used, session.max_calls, as_json);
  for (const auto& [model, usage] : used) {
    for (const auto& [cause, count] : usage.unanswered) {
      print_message("warning", fmt::format("{} left {} unanswered: {}", model, count, cause));
    }
    if (usage.calls > 0) print_message("note", report::usage_line(model, usage));
  }
  if (with_stats && !used.empty()) {
    const providers::Usage total = providers::total_of(used);
    print_aside(
        fmt::format("model_calls: {}\nmodel_retries: {}\ninput_tokens: {}\noutput_tokens: {}\nreplies_made: "
                    "{}\nreplies_reused: {}\n",
                    total.calls, total.retries, total.input_tokens, total.output_tokens, total.answered, total.reused));
  }
  return std::nullopt;
}

}  // namespace rcg::cli
