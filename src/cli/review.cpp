#include <fmt/format.h>

#include <fstream>
#include <iostream>
#include <memory>

#include "cli/commands.hpp"
#include "cli/judge_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "rcg/report/review.hpp"
#include "rcg/review/task.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

// Agents cut a command's output short; the strictest at 10,000 characters.
constexpr std::size_t kLongestPrintedTask = 9'000;
constexpr std::size_t kMostBytesOfReply = std::size_t{2} << 20U;

struct ReviewOptions {
  std::string verb;  // empty: a judge reads
  std::vector<std::string> words;
  bool staged = false;
  std::optional<std::string> output;
  std::optional<std::string> reason;
  std::optional<std::string> reader;
  JudgeOptions judge;
  Subject subject;
  EngineOptions common;

  bool as_json() const { return common.format == "json"; }
};

void check_usage(const ReviewOptions& options) {
  const std::string& verb = options.verb;
  const auto only_for = [&](bool is_given, std::string_view option, std::initializer_list<std::string_view> verbs) {
    if (is_given && !contains(verbs, verb))
      throw Error(fmt::format("{} is not for `rcg review{}{}`", option, verb.empty() ? "" : " ", verb));
  };
  only_for(options.judge.name.has_value(), "--judge", {""});
  only_for(options.judge.is_trusted, "--trust-judge", {""});
  only_for(options.common.models.session.dry_run, "--dry-run", {""});
  only_for(options.judge.task_tokens > 0, "--task-tokens", {"", "next"});
  only_for(options.staged, "--staged", {"", "next"});
  only_for(options.output.has_value(), "--output", {"next"});
  only_for(options.reason.has_value(), "--reason", {"compatible"});
  only_for(options.reader.has_value(), "--by", {"submit", "compatible"});
  only_for(!options.words.empty(), "an argument", {"", "next", "submit", "compatible"});
  if (verb == "submit" && options.words.size() != 1) throw Error("name the reply's file, or - for standard input");
  if (verb == "compatible" && options.words.empty()) throw Error("name a finding's id");
  if (verb != "compatible" && options.words.size() > 1) throw Error("give one range, such as main...HEAD");
  if (verb.empty() && !options.judge.name) {
    throw Error(
        "say who is to read the rules:\n"
        "your coding agent: ask it to run `rcg review next`, and to do as that says\n"
        "a model: rcg review --judge anthropic (or bedrock, ollama:MODEL, openai:MODEL)\n"
        "a program: RCG_JUDGE_COMMAND=... rcg review --judge command");
  }
}

std::string reply_from(const std::string& name) {
  std::ifstream file;
  if (name != "-" && !std::filesystem::is_directory(name)) file.open(name, std::ios::binary);
  if (name != "-" && !file.is_open()) throw Error(fmt::format("cannot read '{}'", name));
  std::istream& in = name == "-" ? std::cin : file;
  std::string text(kMostBytesOfReply, '\0');
  text.resize(static_cast<std::size_t>(in.read(text.data(), kMostBytesOfReply).gcount()));
  return text;
}

Exit run_review(ReviewOptions& options) {
  const std::optional<commands::ReviewJudge> judge = options.judge.choose(options.common.models);
  const commands::ReviewScope scope{options.words.empty() ? std::nullopt : std::optional(options.words.front()),
                                    options.staged, options.judge.task_tokens};
  engine::Workspace workspace(options.subject.location(), options.common.overrides(), !options.common.no_cache);
  std::vector<Diagnostic> diagnostics;
  options.common.print_with_usage(workspace, [&] {
    if (options.verb == "next") {
      results::TaskResult task = commands::next_task(workspace, scope);
      const bool is_long = !options.as_json() && task.prompt.size() > kLongestPrintedTask;
      if (!task.id.empty() && (options.output ? options.output != "-" : is_long))
        commands::save_task(workspace, options.output, task);
      diagnostics = task.diagnostics;
      return report::render_task(task, options.as_json());
    }
    const results::ReviewResult result =
        judge                      ? commands::review_with(workspace, scope, *judge)
        : options.verb == "submit" ? commands::submit_reply(workspace, reply_from(options.words[0]), options.reader)
        : options.verb == "prune"
            ? commands::prune_reviews(workspace)
            : commands::rule_compatible(workspace, options.words, options.reason.value_or(""), options.reader);
    diagnostics = result.diagnostics;
    return report::render_review(result, options.as_json());
  });
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!options.as_json() || diagnostic.level == Level::error) print_diagnostic(diagnostic);
  }
  return std::ranges::count(diagnostics, Level::error, &Diagnostic::level) > 0 ? Exit::trouble : Exit::passed;
}

}  // namespace

Action define_review(Arguments& arguments) {
  const auto options = std::make_shared<ReviewOptions>();
  arguments.list("WHAT", options->words,
                 "[RANGE] with --judge; next [RANGE]; submit FILE, or - for stdin; compatible ID...; prune; skill");
  arguments.flag("--staged,--cached", options->staged, "Only what the index changes");
  options->judge.declare(arguments, "--judge", "Who reads: anthropic, bedrock, ollama, openai, or command");
  arguments.text("-o,--output", options->output, "next: write the task here; - prints it however long", "FILE");
  arguments.text("--reason", options->reason, "compatible: why the two do not clash", "TEXT");
  arguments.text("--by", options->reader, "submit, compatible: whose verdict it is, for the record", "NAME");
  options->subject.declare_root(arguments);
  options->common.declare_format(arguments, Formats::text_and_json);
  options->common.declare_stats(arguments);
  options->common.declare_no_cache(arguments);
  options->common.models.declare_without_extractor(arguments);
  arguments.examples(
      "  rcg review --judge anthropic\n  rcg review next main...HEAD\n  rcg review submit reply.json\n"
      "  rcg review compatible 3f2a91c0 --reason \"One is about the app, the other about its installer\"");
  return [options] {
    constexpr std::string_view kVerbs[] = {"next", "submit", "compatible", "prune", "skill"};
    if (!options->words.empty() && contains(kVerbs, options->words.front())) {
      options->verb = options->words.front();
      options->words.erase(options->words.begin());
    }
    check_usage(*options);
    if (options->verb != "skill") return run_review(*options);
    print_result(review::skill_text());
    return Exit::passed;
  };
}

}  // namespace rcg::cli
