#pragma once

#include <functional>

#include "rcg/config/config.hpp"
#include "rcg/model/snapshot.hpp"
#include "rcg/review/standing.hpp"
#include "rcg/semantic/semantic_pass.hpp"

namespace rcg::engine {

// Empty unless the user asked for the semantic pass.
using AskModels = std::function<semantic::Proposal(const semantic::PairFilter& filter)>;

// Checks, readers and models propose, one judge decides, and policy grades. This is the only way to a finding.
Analysis find_conflicts(const Corpus& corpus, const config::Config& config,
                        const std::vector<review::Standing>& verdicts, const AskModels& ask_models);

}  // namespace rcg::engine
