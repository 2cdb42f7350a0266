#pragma once

#include <string>
#include <vector>

#include "rcg/app/explain.hpp"

namespace rcg::app {

// Without "./" and "..". Throws Error if it leaves the corpus.
std::string plain_corpus_path(const std::string& path);

// Trimmed. Throws Error, naming `what`, if it is no text.
std::string plain_text(const std::string& given, std::string_view what);

// A target that holds one of the corpus's files is a folder, with or without its final '/'.
explain::Work work_of(const Occasion& occasion, const report::Assessment& subject);

// An agent meets a conflict whether or not someone has accepted it.
std::vector<Finding> findings_met(const report::Assessment& subject);

}  // namespace rcg::app
