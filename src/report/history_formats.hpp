#pragma once

#include <string>

#include "rcg/report/history.hpp"

namespace rcg::report {

// The commit that gave the rule its present words.
const results::CommitLine& last_worded(const results::BlameResult::Lineage& rule);

std::string history_json(const results::LogResult& result);
std::string history_json(const results::BlameResult& result);
std::string history_json(const results::NoteResult& result);

}  // namespace rcg::report
