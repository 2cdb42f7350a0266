#pragma once

#include <cstddef>
#include <string>

#include "rcg/explain/explain.hpp"
#include "rcg/judge/judge.hpp"

// Which files reach a target, and why.
namespace rcg::explain {

std::string why_loaded(const RuleFile& file, const Load& load, const std::string& target);

// `file` is an index into the corpus.
Loading loading_of(const Corpus& corpus, std::size_t file, const Work& work);

judge::Situation situation_of(const Work& work, const extract::Extractor& reader);

}  // namespace rcg::explain
