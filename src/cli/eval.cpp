#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/commands/eval.hpp"
#include "rcg/report/evaluation.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

struct EvalOptions : CommonOptions {
  std::optional<std::string> cases;
  std::optional<std::string> judge;
  bool no_swap = false;
  bool misses = false;
  ModelOptions models;
  commands::EvaluationRequest request;
};

std::string run_evaluation(const EvalOptions& options, engine::Workspace& workspace) {
  commands::EvaluationRequest request = options.request;
  request.cases = options.cases.value_or("");
  // RCG_LLM alone starts no paid calls.
  request.llm = request.methods.empty() ? options.models.llm.value_or("") : options.models.llm_name();
  request.judge = options.judge.value_or("");
  request.swap = !options.no_swap;
  request.models = options.models.for_session();
  const commands::EvaluationResult result = commands::evaluate(workspace, request);
  const bool as_json = options.format == "json";
  if (const auto plan = options.models.conclude(result.usage, as_json, options.stats)) return *plan;
  return as_json ? report::evaluation_json(result.evaluation)
                 : report::evaluation_text(result.evaluation, options.misses);
}

}  // namespace

Action define_eval(Arguments& arguments) {
  const auto options = std::make_shared<EvalOptions>();
  arguments.text("CASES", options->cases, "A file of labelled pairs, one JSON object on each line");
  arguments.repeated(
      "--method", options->request.methods,
      join(commands::evaluation_methods(), ", ") + " or all (default: the first two, and those of a named model)",
      "NAME[,NAME]");
  arguments.flag("--no-swap", options->no_swap, "Do not run each case again with its two rules exchanged");
  arguments.flag("--misses", options->misses, "List the cases that each method gets wrong");
  options->declare_format(arguments, Formats::text_and_json);
  arguments.text("--save", options->request.save_to, "Write the run's options and every reply that it used", "FILE");
  arguments.text("--replay", options->request.replay_from, "Repeat a saved run, with no model", "FILE");
  arguments.text("--judge", options->judge, "The model of the method `local` (default: local)", "PROVIDER[:MODEL]");
  options->models.declare_without_extractor(arguments);
  options->declare_stats(arguments);
  options->declare_no_cache(arguments);
  for (const char* other : {"--llm", "--judge", "--dry-run", "--save"}) arguments.exclusive("--replay", other);
  arguments.exclusive("--save", "--dry-run");
  arguments.examples(
      "  rcg eval examples/eval_cases.jsonl\n"
      "  rcg eval cases.jsonl --llm ollama:llama3.2 --save run.jsonl\n"
      "  rcg eval cases.jsonl --replay run.jsonl --misses");
  return [options] {
    options->models.session.measures_failures = true;
    if (!options->cases) throw Error("name a file of cases, such as examples/eval_cases.jsonl");
    engine::Workspace workspace({}, {}, !options->no_cache && !options->request.replay_from);
    options->print_answer(workspace, [&] { return run_evaluation(*options, workspace); });
    return Exit::passed;
  };
}

}  // namespace rcg::cli
