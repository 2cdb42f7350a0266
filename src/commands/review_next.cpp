#include <unistd.h>

#include "commands/editing/project_files.hpp"
#include "commands/review/occasion.hpp"
#include "commands/review/record_files.hpp"
#include "rcg/commands/review.hpp"
#include "rcg/process/scratch_folder.hpp"

namespace rcg::commands {

results::TaskResult next_task(engine::Workspace& workspace, const ReviewScope& scope) {
  require_place_for_records(workspace);
  const Occasion occasion = Occasion::of(workspace, scope);
  const std::unique_ptr<ReadingRoom> room = occasion.open(workspace);
  results::TaskResult result{.unread = room->unread_count(), .diagnostics = room->gaps()};
  for (const review::Task& task : room->tasks(1)) {
    result.id = occasion.id_of(task, *room);
    result.prompt = review::prompt_of(task, room->subject(), result.id);
    result.asked = review::reading_of(room->keyed(), task.asked, task.asked, {}).asked.size();
  }
  return result;
}

void save_task(const engine::Workspace& workspace, const std::optional<std::string>& file, results::TaskResult& task) {
  if (file) {
    task.file = std::filesystem::absolute(*file);
  } else if (workspace.has_work_tree() && access(workspace.repository().location().git_dir.c_str(), W_OK) == 0) {
    task.file = workspace.repository().location().git_dir / "rcg" / "task.txt";
  } else {
    // Some agents' sandboxes keep git's folder read-only.
    task.file = make_private_folder() / "task.txt";
  }
  replace_file(task.file, task.prompt);
}

}  // namespace rcg::commands
