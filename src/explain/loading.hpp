#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rcg/detect/pair.hpp"
#include "rcg/explain/explain.hpp"

// Which files reach a target, and how they rank there.
namespace rcg::explain {

// Whether a glob takes in the target, or some file directly in it. An empty target is any file.
bool takes_in(const std::vector<std::string>& globs, const std::string& target);

// "`web/**` and `api/**`"
std::string quoted_globs(const std::vector<std::string>& globs);

std::size_t file_index_of(const Corpus& corpus, const Statement& rule);

// `file` is an index into the corpus.
Loading loading_of(const Corpus& corpus, std::size_t file, const Work& work);

// Whether the finding says that its rules want different outcomes. Strict precedence also lists pairs that do not.
inline bool is_disagreement(const Finding& finding) {
  return finding.type != FindingType::scope_overlap && finding.check != "strict_precedence" &&
         finding.check != "precedence_cycle";
}

// A permission or a policy, which is no prose, and which no precedence changes.
inline bool is_enforced(const Statement& rule) { return !rule.declared.controls.empty(); }

// Ranks in which a file that is loaded in several ways has only its seats on the target's folder chain.
class RanksAtTarget {
 public:
  RanksAtTarget(const Corpus& corpus, const std::string& target);

  // A constitution outranks every other file.
  std::optional<detect::Rank> of(std::size_t a, std::size_t b) const;

 private:
  Corpus corpus_;
  detect::Ranks ranks_{corpus_};
};

}  // namespace rcg::explain
