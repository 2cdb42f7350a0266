#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "commands/review/reading_room.hpp"
#include "rcg/commands/review.hpp"

namespace rcg::commands {

// A scope with its revisions resolved. A task's id spells it out, so that nothing has to be kept until the reply comes.
struct Occasion {
  std::string base;           // a commit, "none" before the first, or empty if everything is in question
  std::string head = "disk";  // or "index", or a commit
  std::size_t task_tokens = 0;

  static Occasion of(engine::Workspace& workspace, const ReviewScope& scope);
  // Throws Error if no task could have this id.
  static Occasion of_task(const std::string& id);

  std::string id_of(const review::Task& task, const ReadingRoom& room) const;

  // The work tree's records count in any state, since that is where new ones go.
  std::unique_ptr<ReadingRoom> open(engine::Workspace& workspace) const;
};

}  // namespace rcg::commands
