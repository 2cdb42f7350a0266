#pragma once

#include <string>
#include <vector>

#include "rcg/commands/explain.hpp"

namespace rcg::commands {

// Without "./" and "..". Throws Error if it leaves the corpus.
std::string plain_corpus_path(const std::string& path);

// That of the rule file to which `path` is a symlink, or else `path` itself.
std::string resolved_path(const Corpus& corpus, const std::string& path);

// Trimmed. Throws Error, naming `what`, if it is no text.
std::string plain_text(const std::string& given, std::string_view what);

// A target that holds one of the corpus's files is a folder, with or without its final '/'.
explain::Work work_of(const TaskContext& context, const policy::Assessment& subject);

// An agent meets a conflict whether or not someone has accepted it.
std::vector<Finding> findings_for_agents(const policy::Assessment& subject);

}  // namespace rcg::commands
