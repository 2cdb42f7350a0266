#pragma once

#include "detect/clash.hpp"

// Entries that a program enforces. They are compared by their patterns, and kept from the detectors of prose.
namespace rcg::detect {

Claims collect_controls(const Corpus& corpus);

Clashes detect_controls_against_prose(const Claims& controls, const Claims& prose);
Clashes detect_dead_controls(const Claims& controls);

const Control& control_of(const Claim& claim);

// The folder that a control's paths start from.
std::string home_of(const Claim& control);

// Whether the control holds for all that `pattern` stands for, its conditions aside.
bool takes_in(const Control& control, const std::string& pattern);

// Whether `pattern` is taken from `control` by a stronger one that is evaluated with it.
bool is_overruled(const Claim& control, const std::string& pattern, const Claims& controls);

// "Claude Code denies", "the policy allows".
std::string verdict_of(const Control& control);

}  // namespace rcg::detect
