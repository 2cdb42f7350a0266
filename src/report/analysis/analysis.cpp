#include <fmt/format.h>

#include "rcg/support/error.hpp"
#include "report/analysis/formats.hpp"

namespace rcg::report {

std::string_view relation_name(const graph::Step& step) {
  return step.passive ? "superseded_by" : graph::name_of(step.relation);
}

std::string render_analysis(const results::AnalysisResult& result, std::string_view format, const Options& options) {
  if (format == "text") return analysis_text(result, options);
  if (format == "json") return analysis_json(result);
  throw Error(fmt::format("unknown format '{}'; choose from text, json", format));
}

}  // namespace rcg::report
