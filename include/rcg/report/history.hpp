#pragma once

#include <string>
#include <string_view>

#include "rcg/report/report.hpp"
#include "rcg/results/history.hpp"

// What rcg tells about commits. `format` is "text" or "json".
namespace rcg::report {

std::string render(const results::LogResult& result, std::string_view format, const Options& options);
std::string render(const results::BlameResult& result, std::string_view format, const Options& options);
std::string render(const results::NoteResult& result, std::string_view format, const Options& options);

}  // namespace rcg::report
