#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rcg/model/candidate.hpp"
#include "rcg/model/snapshot.hpp"
#include "rcg/providers/session.hpp"
#include "rcg/semantic/settings.hpp"

// The semantic pass: contradictions that show in meaning and not in wording.
namespace rcg::semantic {

// The ids of the rules whose pairs are to be asked about; without a value, all.
using Focus = std::optional<std::set<std::string>>;

// Spares calls whose answer could change nothing. Both take indices of statements.
struct PairFilter {
  std::function<bool(std::size_t a, std::size_t b)> is_known;      // a built-in check has found it
  std::function<bool(std::size_t a, std::size_t b)> can_conflict;  // scope, conditions and exceptions allow a finding
};

struct Proposal {
  std::vector<Candidate> candidates;
  std::vector<Diagnostic> diagnostics;  // what went unjudged
  std::size_t pairs_judged = 0;
};

// It only proposes. Whether a contradiction becomes a finding is decided as for any other check.
class SemanticPass {
 public:
  // `models` must outlive this object.
  SemanticPass(providers::Session& models, Settings settings);

  Proposal propose(const Corpus& corpus, const Focus& focus, const PairFilter& filter);

 private:
  std::unique_ptr<providers::Embedder> embedder_;
  std::unique_ptr<providers::Judge> judge_;
  Settings settings_;
};

}  // namespace rcg::semantic
