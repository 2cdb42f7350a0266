#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "rcg/policy/assessment.hpp"
#include "rcg/review/coverage.hpp"
#include "rcg/review/sheets.hpp"

// What a reader is asked.
namespace rcg::review {

inline constexpr std::size_t kDefaultTaskTokens = 60'000;
inline constexpr std::size_t kLeastTaskTokens = 2'500;

// Lines of one sheet that are never parted.
struct Excerpt {
  const Sheet* sheet = nullptr;
  int line = 1;
  int end_line = 0;
  std::size_t bytes = 0;
  std::vector<std::size_t> statements;
};

struct Task {
  std::vector<const Excerpt*> excerpts;  // in the order of the sheets
  std::vector<std::size_t> shown;        // statements, sorted
  std::vector<std::size_t> asked;        // those of them that are in question
  std::size_t spare_bytes = 0;
};

// Shares a corpus out among tasks, so that all statements that can apply together meet in one.
class Planner {
 public:
  // `corpus` and `sheets` must outlive this object, and it must outlive its tasks.
  Planner(const Corpus& corpus, const std::vector<Sheet>& sheets, std::size_t task_tokens);

  // Nothing once all that a task can hold has been read.
  std::optional<Task> next(const Coverage& coverage) const;

  // The statements that fit no task.
  const std::vector<std::size_t>& oversized() const { return oversized_; }

 private:
  void cut(const Corpus& corpus, const Sheet& sheet);

  std::size_t room_;  // for excerpts, in one task
  std::vector<Excerpt> excerpts_;
  std::vector<std::size_t> oversized_;
};

// A line as a prompt has it: nothing in it can start another line, or hide.
std::string as_shown(const std::string& line);

// The prompt, which names the task as `id`. It lists what `subject` has found near the statements in question.
std::string prompt_of(const Task& task, const policy::Assessment& subject, const std::string& id);

// The same whatever id the prompt gives it.
std::string hash_of(const Task& task, const policy::Assessment& subject);

// The text of SKILL.md for the skill with which a coding agent reviews the rules when asked to.
std::string_view skill_text();

}  // namespace rcg::review
