#pragma once

#include <string>

#include "rcg/report/history.hpp"

namespace rcg::report {

std::string history_json(const results::LogResult& result);
std::string history_json(const results::BlameResult& result);
std::string history_json(const results::NoteResult& result);

}  // namespace rcg::report
