#pragma once

#include <string>
#include <string_view>

#include "rcg/report/report.hpp"
#include "rcg/results/analysis.hpp"

// The analyses over the graph.
namespace rcg::report {

// `format` is "text" or "json".
std::string render_analysis(const results::AnalysisResult& result, std::string_view format,
                            const Options& options = {});

}  // namespace rcg::report
