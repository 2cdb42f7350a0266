#include "commands/review/consultation.hpp"

#include <fmt/format.h>

#include "commands/review/trial.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

// Tasks grow with the square of what applies together, so a huge corpus is read over several runs.
constexpr std::size_t kMostTasksInOneRun = 200;
// Ollama sets memory aside for the whole context.
constexpr std::size_t kOllamaTaskTokens = 12'000;

Answer answer_in(const providers::Reply& reply, const ReadingRoom& room) {
  if (!reply.problem.empty()) return {.problem = reply.problem};
  try {
    return {room.verdicts_in(review::parse_reply(reply.value))};
  } catch (const review::BadReply& fault) {
    return {.problem = fault.what(), .is_invalid = true};
  }
}

bool has_form_of_reply(const std::string& text) {
  try {
    review::parse_reply(text);
    return true;
  } catch (const review::BadReply&) {
    return false;
  }
}

}  // namespace

std::vector<Answer> answers_to(const std::vector<review::Task>& tasks, const ReadingRoom& room,
                               providers::Reader& reader, const std::string& activity, bool is_final) {
  // A refused first reply stays cached, as it is the way to the second.
  providers::Assignment first{
      "review", activity, {}, review::reply_schema(), [](std::size_t, const std::string&) { return true; }};
  for (const review::Task& task : tasks)
    first.prompts.push_back(review::prompt_of(task, room.subject(), review::hash_of(task, room.subject())));
  providers::Assignment second{first.name, activity, {}, first.schema, [&](std::size_t, const std::string& text) {
                                 return is_final ? has_form_of_reply(text) : answer_in({text}, room).problem.empty();
                               }};
  std::vector<Answer> answers;
  for (const providers::Reply& reply : reader.read(first)) {
    answers.push_back(answer_in(reply, room));
    if (!answers.back().is_invalid) continue;
    second.prompts.push_back(fmt::format(
        "{}\nAn earlier reply to this task was refused for the faults below, which may quote the data. Give the whole "
        "reply again, without them.\n{}\n",
        first.prompts[answers.size() - 1], answers.back().problem));
  }
  const std::vector<providers::Reply> mended = reader.read(second);
  for (std::size_t next = 0; Answer & answer : answers) {
    if (answer.is_invalid) answer = answer_in(mended.at(next++), room);
  }
  return answers;
}

Consultation consult(engine::Workspace& workspace, ReadingRoom& room, const ReviewJudge& judge) {
  const std::unique_ptr<providers::Reader> reader = workspace.models().reader(judge.name);
  Consultation result{reader->name()};
  // What only a weak reader has read is still worth a good one's time.
  std::vector<review::Task> tasks = room.tasks(kMostTasksInOneRun + 1, false);
  if (tasks.empty()) return result;
  if (!judge.is_trusted) result.passed_trial = passes_trial(workspace, *reader);
  workspace.guard_replies(room.input());
  const bool is_weak = result.passed_trial == false;
  if (is_weak) tasks = room.tasks(kMostTasksInOneRun + 1);
  if (tasks.size() > kMostTasksInOneRun) {
    tasks.pop_back();
    result.failure = fmt::format("one run takes {} tasks, and there are more; run it again, or raise --task-tokens",
                                 kMostTasksInOneRun);
  }
  std::vector<Answer> answers = answers_to(tasks, room, *reader, "reviewing");
  std::string problem;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    if (!answers[i].problem.empty()) {
      problem = (answers[i].is_invalid ? "its reply is not valid: " : "") + answers[i].problem;
      continue;
    }
    room.take(std::move(answers[i].verdicts), result.reader, is_weak);
    room.mark_read(tasks[i].asked, tasks[i].shown, result.reader, is_weak);
    ++result.tasks;
  }
  if (!problem.empty())
    result.failure = fmt::format("{} answered {} of {} tasks: {}", result.reader, result.tasks, tasks.size(), problem);
  return result;
}

std::size_t task_tokens_for(const ReviewJudge& judge, std::size_t wanted) {
  return wanted == 0 && ascii_lower(judge.name).starts_with("ollama") ? kOllamaTaskTokens : wanted;
}

Diagnostic failed_trial(const std::string& reader) {
  return {{},
          "weak_judge",
          Level::warning,
          fmt::format("{} failed the trial of known cases, so its findings do not block and it clears none. Choose a "
                      "more capable model, or pass --trust-judge",
                      reader)};
}

}  // namespace rcg::commands
