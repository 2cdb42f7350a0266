#include <fmt/format.h>

#include "commands/review/occasion.hpp"
#include "commands/review/record_files.hpp"
#include "rcg/commands/review.hpp"

namespace rcg::commands {

results::ReviewResult submit_reply(engine::Workspace& workspace, std::string_view text,
                                   const std::optional<std::string>& reader) try {
  require_place_for_records(workspace);
  const review::Reply reply = review::parse_reply(text);
  if (reply.task.empty()) throw review::BadReply(R"(the reply needs "task", which is the id that the task gives)");
  const Occasion occasion = Occasion::of_task(reply.task);
  const std::unique_ptr<ReadingRoom> room = occasion.open(workspace);
  const std::vector<review::Task> tasks = room->tasks(1);
  if (tasks.empty() || occasion.id_of(tasks.front(), *room) != reply.task) {
    throw Error(
        fmt::format("the task {} is not open, so nothing was recorded: it was answered already, or the rules have "
                    "changed since. `rcg review next` gives the open one",
                    reply.task));
  }
  const std::string signature = signature_of(reader, "outside reader");
  room->take(room->verdicts_in(reply), signature);
  room->mark_read(tasks.front().asked, tasks.front().shown, signature);
  results::ReviewResult result = room->summary();
  result.reader = signature;
  result.tasks = 1;
  result.written = write_review_records(workspace, room->records());
  return result;
} catch (const review::BadReply& fault) {
  throw Error(fmt::format("the reply was not recorded. Mend it, and submit all of it again:\n{}", fault.what()));
}

}  // namespace rcg::commands
