#pragma once

#include <string>

#include "rcg/report/history.hpp"

namespace rcg::report {

// "+0.125": the difference of the two scores as they are shown.
std::string delta_text(const CommitEffect& effect);

std::string history_json(const LogResult& result);
std::string history_json(const BlameResult& result);
std::string history_json(const NoteResult& result);

}  // namespace rcg::report
