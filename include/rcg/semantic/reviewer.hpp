#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rcg/detect/analyse.hpp"
#include "rcg/providers/session.hpp"
#include "rcg/semantic/rule_text.hpp"
#include "rcg/semantic/settings.hpp"

// The semantic pass: contradictions that show in meaning and not in wording.
namespace rcg::semantic {

// The ids of the rules whose pairs are to be judged; without a value, all.
using Focus = std::optional<std::set<std::string>>;

struct Review {
  std::vector<Finding> findings;
  std::vector<Diagnostic> diagnostics;  // what went unjudged
  std::size_t pairs_judged = 0;
};

class Reviewer {
 public:
  // `models` must outlive this object.
  Reviewer(providers::Session& models, Settings settings);

  // What the models find beyond the `known` findings.
  Review review(const Corpus& corpus, const std::vector<Finding>& known, const detect::Options& options,
                const Focus& focus);

 private:
  std::unique_ptr<providers::Embedder> embedder_;
  std::unique_ptr<providers::Judge> judge_;
  Settings settings_;
};

}  // namespace rcg::semantic
