#pragma once

#include <string>
#include <string_view>

#include "rcg/explain/classify.hpp"
#include "rcg/report/report.hpp"
#include "rcg/results/explain.hpp"

// What applies, and what wins.
namespace rcg::report {

// `format` is "text", "json" or "markdown".
std::string render(const results::ExplainResult& result, std::string_view format, const Options& options = {});
std::string render(const results::AgentsResult& result, std::string_view format, const Options& options = {});
std::string render(const explain::Classification& result, std::string_view format, const Options& options = {});

}  // namespace rcg::report
