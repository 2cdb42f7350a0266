#pragma once

#include <algorithm>
#include <vector>

#include "rcg/report/results.hpp"

namespace rcg::app {

// The status of a report is the worst of its parts'.
inline report::Status status_of(const Finding& finding) {
  if (finding.blocking) return report::Status::fail;
  return finding.severity >= Severity::warning ? report::Status::warn : report::Status::pass;
}

// An error fails, or making a file unreadable would be a way past the gate.
inline report::Status status_of(const std::vector<Diagnostic>& diagnostics) {
  Level worst = Level::note;
  for (const Diagnostic& diagnostic : diagnostics) worst = std::max(worst, diagnostic.level);
  if (worst == Level::error) return report::Status::fail;
  return worst == Level::warning ? report::Status::warn : report::Status::pass;
}

}  // namespace rcg::app
