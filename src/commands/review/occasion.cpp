#include "commands/review/occasion.hpp"

#include <fmt/format.h>

#include "rcg/commands/diff.hpp"
#include "rcg/config/input.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

constexpr std::size_t kCommitDigitsInId = 14;

bool is_hex(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

template <class Record>
void add_missing(std::vector<Record>& records, const std::vector<Record>& more) {
  for (const Record& record : more) {
    if (!contains(records, record)) records.push_back(record);
  }
}

}  // namespace

Occasion Occasion::of(engine::Workspace& workspace, const ReviewScope& scope) {
  if (!scope.range && !scope.staged) return {.task_tokens = scope.task_tokens};
  const auto [base, head] = states_compared(workspace, {.range = scope.range, .staged = scope.staged});
  return {base.commit ? base.commit->id.substr(0, kCommitDigitsInId) : "none",
          head.commit    ? head.commit->id.substr(0, kCommitDigitsInId)
          : scope.staged ? "index"
                         : "disk",
          scope.task_tokens};
}

Occasion Occasion::of_task(const std::string& id) {
  std::vector<std::string_view> parts = split(id, '-');
  Occasion occasion;
  if (parts.size() % 2 == 0) {
    occasion.task_tokens = static_cast<std::size_t>(std::max(config::to_int(parts.back()).value_or(0), 0));
    parts.pop_back();
  }
  if (parts.size() == 3) std::tie(occasion.base, occasion.head) = std::pair(parts[1], parts[2]);
  const bool has_base = occasion.base.empty() || occasion.base == "none" || is_hex(occasion.base);
  const bool has_head = occasion.head == "disk" || occasion.head == "index" || is_hex(occasion.head);
  if (parts.size() > 3 || !is_hex(parts[0]) || !has_base || !has_head)
    throw Error(fmt::format(R"("{}" is no task's id; copy it whole from the task into "task")", clipped(id, 80)));
  return occasion;
}

std::string Occasion::id_of(const review::Task& task, const ReadingRoom& room) const {
  return review::hash_of(task, room.subject()) + (base.empty() ? "" : fmt::format("-{}-{}", base, head)) +
         (task_tokens == 0 ? "" : fmt::format("-{}", task_tokens));
}

std::unique_ptr<ReadingRoom> Occasion::open(engine::Workspace& workspace) const {
  engine::Engine& engine = workspace.engine();
  engine::ParsedCorpus parsed =
      engine.parse(workspace.input(is_hex(head) ? engine::State{head} : engine::State{.staged = head == "index"}));
  if (head != "disk" && workspace.has_work_tree()) {
    const config::Reviews on_disk = engine.reviews_of(workspace.input({}));
    config::Reviews& own = parsed.policy.reviews;
    add_missing(own.verdicts, on_disk.verdicts);
    add_missing(own.readings, on_disk.readings);
    parsed.input.is_draft = true;
  }
  std::optional<engine::ParsedCorpus> before;
  if (!base.empty()) {
    before = engine.parse(base == "none" ? workspace.input_before_first_commit()
                                         : workspace.input_at(workspace.repository().resolve(base), base,
                                                              engine::BadSettings::use_defaults));
  }
  return std::make_unique<ReadingRoom>(workspace, std::move(parsed), before ? &before->snapshot.corpus : nullptr,
                                       task_tokens);
}

}  // namespace rcg::commands
