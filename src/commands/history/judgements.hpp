#pragma once

#include <vector>

#include "rcg/policy/assessment.hpp"
#include "rcg/results/history.hpp"

namespace rcg::commands {

// Adds what the checks, the repository and the readers say of the blamed finding, or else of the blamed rules.
void add_judgements(const policy::Assessment& subject, const std::vector<results::ReaderVerdict>& verdicts,
                    results::BlameResult& result);

}  // namespace rcg::commands
