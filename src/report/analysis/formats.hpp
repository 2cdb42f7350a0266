#pragma once

#include <string>

#include "rcg/report/analysis.hpp"

namespace rcg::report {

std::string analysis_json(const results::AnalysisResult& result);
std::string analysis_text(const results::AnalysisResult& result, const Options& options);

// "superseded_by", or the name of the step's relation.
std::string_view relation_name(const graph::Step& step);

}  // namespace rcg::report
