#pragma once

#include "rcg/report/report.hpp"

namespace rcg::report {

std::string to_github(const results::Result& result, const Options& options);
std::string to_gitlab(const results::Result& result, const Options& options);
std::string to_sarif(const results::Result& result, const Options& options);
std::string to_suggestions(const results::Result& result, const Options& options);
std::string to_json(const results::Result& result, const Options& options);
std::string to_markdown(const results::Result& result, const Options& options);
std::string to_text(const results::Result& result, const Options& options);

}  // namespace rcg::report
