#include "report/analysis/formats.hpp"

namespace rcg::report {

std::string_view relation_name(const graph::Step& step) {
  return step.passive ? "superseded_by" : graph::name_of(step.relation);
}

std::string render_analysis(const results::AnalysisResult& result, std::string_view format, const Options& options) {
  return format == "json" ? analysis_json(result) : analysis_text(result, options);
}

}  // namespace rcg::report
