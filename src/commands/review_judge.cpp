#include "commands/review/consultation.hpp"
#include "commands/review/occasion.hpp"
#include "commands/review/record_files.hpp"
#include "rcg/commands/review.hpp"

namespace rcg::commands {

results::ReviewResult review_with(engine::Workspace& workspace, const ReviewScope& scope, const ReviewJudge& judge) {
  require_place_for_records(workspace);
  Occasion occasion = Occasion::of(workspace, scope);
  occasion.task_tokens = task_tokens_for(judge, scope.task_tokens);
  const std::unique_ptr<ReadingRoom> room = occasion.open(workspace);
  const Consultation consultation = consult(workspace, *room, judge);
  if (workspace.models().options().dry_run) return {};
  results::ReviewResult result = room->summary();
  result.reader = consultation.reader;
  result.passed_trial = consultation.passed_trial;
  result.tasks = consultation.tasks;
  result.written = write_review_records(workspace, room->records());
  if (consultation.passed_trial == false) result.diagnostics.push_back(failed_trial(consultation.reader));
  if (!consultation.failure.empty())
    result.diagnostics.push_back({{}, "unanswered_tasks", Level::error, consultation.failure});
  return result;
}

}  // namespace rcg::commands
