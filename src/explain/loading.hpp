#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rcg/explain/explain.hpp"
#include "rcg/judge/judge.hpp"

// Which files reach a target, and how they rank there.
namespace rcg::explain {

std::string why_loaded(const RuleFile& file, const Load& load, const std::string& target);

std::size_t file_index_of(const Corpus& corpus, const Statement& rule);

// `file` is an index into the corpus.
Loading loading_of(const Corpus& corpus, std::size_t file, const Work& work);

// Whether the finding says that its rules want different outcomes. Strict precedence also lists pairs that do not.
inline bool is_disagreement(const Finding& finding) {
  return finding.type != FindingType::scope_overlap && finding.check != "strict_precedence" &&
         finding.check != "precedence_cycle";
}

judge::Situation situation_of(const Work& work, const extract::Extractor& reader);

}  // namespace rcg::explain
