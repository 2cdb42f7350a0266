#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "commands/review/reading_room.hpp"
#include "rcg/commands/review.hpp"
#include "rcg/providers/reader.hpp"

namespace rcg::commands {

// What came of one task.
struct Answer {
  std::vector<review::PlacedVerdict> verdicts;
  std::string problem;
  bool is_invalid = false;  // the reader did answer
};

// A reader whose reply is refused is told why, and gets one more try. With `is_final`, a second refusal is remembered.
std::vector<Answer> answers_to(const std::vector<review::Task>& tasks, const ReadingRoom& room,
                               providers::Reader& reader, const std::string& activity, bool is_final = false);

struct Consultation {
  std::string reader;
  std::optional<bool> passed_trial;  // if it had one
  std::size_t tasks = 0;             // that it answered
  std::string failure;               // why it left some unanswered
};

// Has the judge read all that is unread, and leaves what it says in `room`.
Consultation consult(engine::Workspace& workspace, ReadingRoom& room, const ReviewJudge& judge);

// `wanted`, or else what the judge's context is likely to hold.
std::size_t task_tokens_for(const ReviewJudge& judge, std::size_t wanted);

Diagnostic failed_trial(const std::string& reader);

}  // namespace rcg::commands
