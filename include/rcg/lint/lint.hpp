#pragma once

#include "rcg/facts/project.hpp"
#include "rcg/policy/assessment.hpp"

// Diagnostics about repeated rules, idle globs and stale statements. Most need the whole tree, so they are no part of a
// snapshot.
namespace rcg::lint {

void add_diagnostics(policy::Assessment& assessment, const facts::State& state);
// For a project that already looks back.
void add_diagnostics(policy::Assessment& assessment, facts::Project& project);

// The same for both sides of a change.
void add_diagnostics(policy::Assessment& base, const facts::State& before, policy::Assessment& head,
                     const facts::State& after);

// Only what the change makes false of the rules. It lists the tree only if the change touches what they name.
void add_losses(policy::Assessment& base, const facts::State& before, policy::Assessment& head,
                const facts::State& after);

}  // namespace rcg::lint
