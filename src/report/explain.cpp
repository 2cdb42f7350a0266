#include <algorithm>

#include "report/explain_formats.hpp"

namespace rcg::report {

std::array<NamedStep, 4> steps_of(const explain::Classification& result) {
  return {{{"evidence", "Is there enough evidence?", result.evidence},
           {"applicability", "Can both apply to this file and task?", result.applicability},
           {"incompatibility", "Do they demand different outcomes of one decision?", result.incompatibility},
           {"precedence", "Does something rank them?", result.precedence}}};
}

const policy::AcceptanceSource* acceptance_of(const results::ExplainResult& result, const Finding& finding) {
  const auto& accepted = result.subject.accepted;
  const auto found = std::ranges::find_if(
      accepted, [&](const policy::AcceptedFinding& each) { return each.finding.id == finding.id; });
  return found == accepted.end() ? nullptr : &found->sources.front();
}

std::string render(const results::ExplainResult& result, std::string_view format, const Options& options) {
  return format == "json" ? explanation_json(result) : render(explanation_sheet(result, options), format, options);
}

std::string render(const results::AgentsResult& result, std::string_view format, const Options& options) {
  return format == "json" ? agents_json(result) : render(agents_sheet(result, options), format, options);
}

std::string render(const explain::Classification& result, std::string_view format, const Options& options) {
  if (format == "json") return classification_json(result);
  const Outline outline = classification_outline(result);
  return format == "markdown" ? markdown_of_outline(outline) : text_of_outline(outline, options);
}

}  // namespace rcg::report
