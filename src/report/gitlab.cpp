#include <algorithm>

#include "report/annotations.hpp"
#include "report/formats.hpp"
#include "report/json_parts.hpp"

namespace rcg::report {
namespace {

const char* gitlab_severity(const Annotation& annotation) {
  if (annotation.level == Level::error) return annotation.severity == Severity::critical ? "blocker" : "critical";
  if (annotation.level == Level::warning) return annotation.severity >= Severity::error ? "major" : "minor";
  return "info";
}

}  // namespace

std::string to_gitlab(const results::Result& result, const Options& options) {
  auto issues = Json::array();
  for (const Annotation& annotation : annotations_of(result, options, "gitlab")) {
    auto& issue = issues.emplace_back();
    issue["description"] = annotation.message;
    issue["check_name"] = annotation.check;
    issue["fingerprint"] = annotation.fingerprint;
    issue["severity"] = gitlab_severity(annotation);
    // Every issue needs a path and a line.
    issue["location"]["path"] = annotation.place.file.empty() ? "." : annotation.place.file;
    issue["location"]["lines"]["begin"] = std::max(1, annotation.place.line);
  }
  return json_text(issues);
}

}  // namespace rcg::report
