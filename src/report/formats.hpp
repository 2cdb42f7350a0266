#pragma once

#include "rcg/report/report.hpp"

namespace rcg::report {

std::string to_github(const Result& result, const Options& options);
std::string to_gitlab(const Result& result, const Options& options);
std::string to_sarif(const Result& result, const Options& options);
std::string to_json(const Result& result, const Options& options);
std::string to_markdown(const Result& result, const Options& options);
std::string to_text(const Result& result, const Options& options);

}  // namespace rcg::report
