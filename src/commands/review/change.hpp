#pragma once

#include <vector>

#include "rcg/commands/diff.hpp"

// What reviews add to a comparison, and to a check.
namespace rcg::commands {

// Has the comparison's judge read what `head` changes, and adds what it finds to that state's records, in memory.
// Throws Error unless all of it was read.
std::vector<Diagnostic> review_change(engine::Workspace& workspace, const Comparison& comparison, const Corpus& base,
                                      engine::ParsedCorpus& head);

// Adds the faults that only `later` records, so that recording an old one introduces nothing. False if `earlier` has
// none.
bool lend_verdicts(const policy::Assessment& later, engine::ParsedCorpus& earlier);

// The statements that no reader has covered; with a `base`, among those that it lacks. Adds an error to `diagnostics`
// if there are any and the configuration requires a review.
std::size_t count_unread(const policy::Assessment& subject, const Corpus* base, std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::commands
