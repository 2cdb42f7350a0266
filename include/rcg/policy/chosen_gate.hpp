#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/config/config.hpp"
#include "rcg/policy/levels.hpp"
#include "rcg/policy/pages.hpp"

// What a team chooses to fail the gate: `fail_on`, `warn_on` and `turn_off`. A name counts before a level.
namespace rcg::policy {

// Checks the file's `gate_choices`, and puts them in force. Throws SettingsError.
void choose_gate(config::Config& config);
// The same for the user's flags, which replace what the file says of the same name. Throws Error.
void override_gate(const std::vector<config::GateChoice>& choices, config::Config& config);

// On a finding of that check, which is `blocking` or `reported` by itself.
config::Effect effect_of(const config::Config& config, const std::string& check, CheckLevel level);
// That of the gravest diagnostic on this page; nothing if it is off.
std::optional<Level> level_in_force(const config::Config& config, const Page& page);

// Makes the gate of `head` at least as strict as that of `base`, and says in which ways it was not.
std::vector<std::string> hold_gate(const config::Config& base, config::Config& head);

}  // namespace rcg::policy
