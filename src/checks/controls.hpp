#pragma once

#include "checks/check.hpp"

// Entries that a program enforces, and the words of prose as such a program would see them.
namespace rcg::checks {

const Control& control_of(const ClaimRef& entry);

// The folder that a control's paths start from.
std::string home_of(const ClaimRef& entry);

// Whether the control holds for all that `pattern` stands for, its conditions aside.
bool takes_in(const Control& control, const std::string& pattern);

bool are_evaluated_together(const ClaimRef& a, const ClaimRef& b);

// Whether `pattern` is taken from `entry` by a stronger one that is evaluated with it.
bool is_overruled(const ClaimRef& entry, const std::string& pattern, const ClaimRefs& controls);

// Whether a milder entry of a higher rank lets through some of `pattern`, which `entry` would hold back.
bool is_lifted(const ClaimRef& entry, const std::string& pattern, const ClaimRefs& controls);

// Whether the entry's conditions are all places, such as a branch, that the prose names too.
bool has_conditions_met(const ClaimRef& entry, const ClaimRef& prose);
// Whether the prose says where the act is done, and that is not the entry's place: "production builds to staging".
bool is_done_elsewhere(const ClaimRef& entry, const ClaimRef& prose);

// "Claude Code denies", "the policy allows".
std::string verdict_of(const Control& control);

// Whether the entry holds for an agent that reads the prose.
bool binds(const ClaimRef& entry, const ClaimRef& prose);
// Whether it does so for certain, and whenever the agent runs.
bool always_binds(const ClaimRef& entry, const ClaimRef& prose);

// A command, path, host or tool that prose names.
struct Mention {
  Control::Target target = Control::Target::command;
  std::string pattern;
  std::string written;
  bool is_guess = false;  // it may be something else
};

std::vector<Mention> mentions_in(const ClaimRef& prose);

// The mention's pattern as the entry would see it; "" if they are not of one kind.
std::string seen_by(const ClaimRef& entry, const Mention& mention);

}  // namespace rcg::checks
