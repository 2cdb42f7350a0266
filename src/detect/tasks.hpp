#pragma once

#include "detect/clash.hpp"

// A skill, a subagent or a command is written for one task, and may depart from the standing rules on purpose.
namespace rcg::detect {

// 1 between standing rules, and less the likelier it is that the task accounts for the clash.
double task_factor(const Clash& clash);

// Whether the clash is plain enough to stop a commit even if one side holds only for a task.
bool outlasts_task(const Clash& clash, bool is_drift);

}  // namespace rcg::detect
