#include "detect/tasks.hpp"

#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

bool is_outright_order(const Claim& claim) {
  return claim->form == Clause::Form::directive && claim->modality != Modality::may && !claim->hedged;
}

// A task is full of steps and checklists, whose words meet a standing rule by chance.
bool is_deliberate(const Claim& task) {
  const bool quotes_a_command = !task->commands.empty() && has_text(task.rule->text, "`");
  return task.bans() || task->universal || task->gate != Clause::Gate::none || quotes_a_command ||
         is_plain_verb(task->verb);
}

// "Start everything: `make up`" says how, and not that it must be done.
bool is_command_reference(const Claim& claim) {
  return claim.demands() && !claim->commands.empty() && has_text(claim.rule->text, ": `");
}

}  // namespace

double task_factor(const Clash& clash) {
  if (!clash.a->file->task && !clash.b->file->task) return 1;
  // The steps of one procedure undo and qualify each other.
  if (clash.a->file == clash.b->file) return 0.75;
  const auto& task = clash.a->file->task ? *clash.a : *clash.b;
  const auto& standing = clash.a->file->task ? *clash.b : *clash.a;
  // Whoever starts a task has asked for its steps.
  if (standing->gate == Clause::Gate::ask_first && task->gate != Clause::Gate::unasked) return 0;
  // A task may hold back more than the standing rules do, as a reviewer that edits nothing does.
  const bool holds_back = task.bans() || task->gate == Clause::Gate::ask_first;
  if (holds_back && !standing->universal && standing->choices.empty()) return 0.8;
  return is_outright_order(task) ? 0.97 : 0.88;
}

bool outlasts_task(const Clash& clash, bool is_drift) {
  if (!clash.a->file->task && !clash.b->file->task) return true;
  // A task is no stale copy of another agent's standing rules.
  if (is_drift) return false;
  const auto& standing = clash.a->file->task ? *clash.b : *clash.a;
  const auto& task = clash.a->file->task ? *clash.a : *clash.b;
  const bool admits_no_exception =
      (standing->universal && !is_command_reference(standing)) || standing->modality == Modality::must_not;
  return !standing.file->task && standing.rule->scope.activation < Activation::model && admits_no_exception &&
         is_outright_order(standing) && is_outright_order(task) &&
         (is_deliberate(task) || clash.type == FindingType::implicit_contradiction);
}

}  // namespace rcg::detect
