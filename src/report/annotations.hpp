#pragma once

#include <string>
#include <vector>

#include "rcg/report/report.hpp"
#include "report/priority.hpp"

// What the formats for CI systems share: remarks pinned to lines.
namespace rcg::report {

struct Annotation {
  std::string check;  // a finding's type, a diagnostic's code, "policy_change" or "min_score"
  Level level = Level::note;
  Severity severity = Severity::info;
  Place place;                 // from the top of the repository; no file: the whole corpus
  std::vector<Place> related;  // the other rule, then the copies of both
  std::string message;         // printable, on one line
  std::string fingerprint;     // unique, and the same while lines shift
  std::vector<Correction> corrections;
  Priority priority;
};

// The most pressing first. Throws Error, naming `format`, unless the result is a check or a diff.
std::vector<Annotation> annotations_of(const results::Result& result, const Options& options, std::string_view format);

}  // namespace rcg::report
