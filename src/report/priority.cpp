#include "report/priority.hpp"

#include <array>

namespace rcg::report {
namespace {

Ground ground_of(const Diagnostic& diagnostic) {
  const std::string& code = diagnostic.code;
  if (!diagnostic.corrections.empty()) return Ground::correction;
  if (!diagnostic.kind.empty()) return Ground::stale;
  if (code == "unanalysed_text" || code == "unextracted_text" || code.starts_with("unjudged_")) return Ground::limit;
  return diagnostic.level == Level::note ? Ground::advice : Ground::fact;
}

}  // namespace

Priority priority_of(const Finding& finding) {
  const Weight weight = finding.blocking                     ? Weight::blocks
                        : finding.severity == Severity::info ? Weight::hint
                                                             : Weight::worth_a_look;
  const bool is_outright = finding.blocking || (finding.is_outright && finding.severity >= Severity::error);
  return {weight, is_outright ? Ground::outright : Ground::finding, 1 - finding.confidence};
}

Priority priority_of(const Diagnostic& diagnostic) {
  return {diagnostic.level == Level::error     ? Weight::blocks
          : diagnostic.level == Level::warning ? Weight::worth_a_look
                                               : Weight::hint,
          ground_of(diagnostic)};
}

std::string_view label_of(Weight weight) {
  constexpr std::array kLabels{"blocks", "worth a look", "hint"};
  return kLabels.at(static_cast<std::size_t>(weight));
}

}  // namespace rcg::report
