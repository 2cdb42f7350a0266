#include "rcg/eval/baselines.hpp"
#include "rcg/providers/llm.hpp"

namespace rcg::eval {
namespace {

using providers::Json;

// It states the conventions that the analyser follows, so that the comparison is of reading, not of guessing them.
constexpr const char* kLabellingInstructions =
    "You label a pair of rules, `first` and `second`, from the `files` that instruct an AI coding agent. The agent is "
    "working on the file `target`, with the `task` if one is given.\n\n"
    "A file such as AGENTS.md or CLAUDE.md applies to its own folder and those below. A file with globs in its front "
    "matter applies to the paths that match. Headings and conditions can narrow a rule further.\n\n"
    "Take the first label that fits:\n"
    "1. insufficient_evidence: what a rule demands, or whether its condition holds, cannot be told from what is "
    "given.\n"
    "2. disjoint_applicability: the rules do not both apply to this target and task.\n"
    "3. compatible: one course of action satisfies both.\n"
    "4. valid_override: they are incompatible, and one outranks the other by being in a deeper file of the same name "
    "or an override file, by an explicit priority, or by a declared precedence. Order within a file, strong wording "
    "and a narrower glob rank nothing.\n"
    "5. unresolved_conflict: they are incompatible, and nothing ranks them.\n\n"
    "Give your reasoning first, in one to three sentences.";

constexpr const char* kReviewInstructions =
    "\n\n`draft` is your earlier answer. Check it against the files and against each step above, then give your final "
    "answer. Keep the label if it is right, and correct it if it is not.";

providers::Task labelling_task(const char* name, const char* activity, std::string instructions) {
  return {name, activity, std::move(instructions),
          providers::object_schema(
              {{"reasoning", providers::plain_schema("string")}, {"label", providers::enum_schema(label_names())}})};
}

providers::Question question_for(const Case& sample) {
  const auto quoted = [&](const Place& place) {
    return Json{{"file", place.file}, {"line", place.line}, {"text", line_at(sample, place)}};
  };
  return {{{"files", sample.files},
           {"target", sample.target},
           {"task", sample.task},
           {"first", quoted(sample.a)},
           {"second", quoted(sample.b)}},
          Json()};
}

Prediction prediction_in(const providers::Answer& answer) {
  if (!answer.problem.empty()) return {.reason = answer.problem};
  return {answer.value["label"], answer.value["reasoning"]};
}

}  // namespace

std::vector<Prediction> by_asking(providers::Llm& llm, const std::vector<Case>& cases) {
  std::vector<providers::Question> questions;
  questions.reserve(cases.size());
  for (const Case& sample : cases) questions.push_back(question_for(sample));
  std::vector<Prediction> predictions;
  for (const auto& answer : llm.ask(labelling_task("label", "labelling", kLabellingInstructions), questions)) {
    predictions.push_back(prediction_in(answer));
  }
  return predictions;
}

std::vector<Prediction> by_asking_twice(providers::Llm& llm, const std::vector<Case>& cases) {
  std::vector<Prediction> predictions = by_asking(llm, cases);
  std::vector<std::size_t> drafted;
  std::vector<providers::Question> questions;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (predictions[i].label.empty()) continue;
    drafted.push_back(i);
    questions.push_back(question_for(cases[i]));
    questions.back().data["draft"] = {{"reasoning", predictions[i].reason}, {"label", predictions[i].label}};
  }
  const std::vector<providers::Answer> answers = llm.ask(
      labelling_task("review", "reviewing", std::string(kLabellingInstructions) + kReviewInstructions), questions);
  for (std::size_t n = 0; n < drafted.size(); ++n) predictions[drafted[n]] = prediction_in(answers[n]);
  return predictions;
}

}  // namespace rcg::eval
