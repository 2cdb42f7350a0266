#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "rcg/model/names.hpp"
#include "rcg/policy/pages.hpp"
#include "rcg/support/encoding.hpp"
#include "rcg/support/text.hpp"
#include "report/annotations.hpp"
#include "report/formats.hpp"
#include "report/json_parts.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

// GitHub rejects a run with more results, and keeps no more locations.
constexpr std::size_t kMostResults = 25'000;
constexpr std::size_t kMostRelated = 99;

std::string_view description_of_check(std::string_view check) {
  static const std::map<std::string_view, std::string_view> descriptions{
      {"direct_contradiction", "One rule demands what another forbids."},
      {"constitution_conflict", "A rule goes against a principle of the constitution."},
      {"implicit_contradiction", "Two rules make choices, or set limits, that exclude each other."},
      {"exception_conflict", "One rule carves a case out of another, and neither says so."},
      {"precedence_ambiguity", "Two rules pull apart, and nothing ranks them."},
      {"scope_overlap", "A broad and a narrow rule decide one thing differently, yet both can be met."},
      {"valid_override", "Two rules are incompatible, and one outranks the other."},
      {"policy_change", "The change makes the check of the rules more lenient."}};
  const auto known = descriptions.find(check);
  return known == descriptions.end() ? "A rule file or setting was left out, or could not be read as intended."
                                     : known->second;
}

// In a message, brackets make a link and braces a placeholder.
std::string sarif_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '\\' || c == '[' || c == ']') escaped += '\\';
    escaped.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return escaped;
}

Json sarif_location(const Place& place) {
  Json location;
  location["physicalLocation"]["artifactLocation"]["uri"] = percent_encode(place.file, "/");
  location["physicalLocation"]["region"] = {{"startLine", std::max(1, place.line)},
                                            {"endLine", std::max({1, place.line, place.end_line})}};
  return location;
}

Json sarif_rule(const std::string& check) {
  Json rule{{"id", check}};
  rule["shortDescription"]["text"] = "Agent rules: " + in_words(check);
  // A finding's rule is its type, which several checks share; its message names the check.
  const policy::Page* page = policy::page_of(check);
  const std::string_view description = page != nullptr ? page->summary : description_of_check(check);
  rule["fullDescription"]["text"] = description;
  rule["help"]["text"] = page != nullptr
                             ? fmt::format("{} `rcg checks {}` has examples and the ways out.", description, check)
                             : fmt::format("{} Run `rcg check` for the details and the ways out.", description);
  return rule;
}

Json sarif_fix(const Annotation& annotation) {
  Json change{{"artifactLocation", sarif_location(annotation.place)["physicalLocation"]["artifactLocation"]}};
  for (const Correction& correction : annotation.corrections) {
    Json replacement;
    replacement["deletedRegion"] = {{"startLine", correction.line},
                                    {"startColumn", correction.column},
                                    {"endLine", correction.end_line},
                                    {"endColumn", correction.end_column}};
    replacement["insertedContent"]["text"] = correction.replacement;
    change["replacements"].push_back(std::move(replacement));
  }
  Json fix;
  fix["description"]["text"] = "What `rcg fix` would write";
  fix["artifactChanges"].push_back(std::move(change));
  return fix;
}

Json sarif_result(const Annotation& annotation) {
  Json result{{"ruleId", annotation.check}, {"level", rcg::name_of(annotation.level)}};
  result["message"]["text"] =
      sarif_text(annotation.message) + (annotation.related.empty() ? "" : " See [the other rule](1).");
  result["locations"].push_back(sarif_location(annotation.place));
  for (std::size_t i = 0; i < std::min(annotation.related.size(), kMostRelated); ++i) {
    Json location = sarif_location(annotation.related[i]);
    location["id"] = i + 1;
    location["message"]["text"] = i == 0 ? "The other rule" : "Says the same as one of the two";
    result["relatedLocations"].push_back(std::move(location));
  }
  if (!annotation.corrections.empty()) result["fixes"].push_back(sarif_fix(annotation));
  // The only key that GitHub reads.
  result["partialFingerprints"]["primaryLocationLineHash"] = annotation.fingerprint + ":1";
  return result;
}

}  // namespace

std::string to_sarif(const results::Result& result, const Options& options) {
  Json rules = Json::array();
  Json results = Json::array();
  Json notifications = Json::array();
  const auto notify = [&](Level level, const std::string& message) {
    notifications.push_back({{"level", rcg::name_of(level)}, {"message", {{"text", sarif_text(message)}}}});
  };
  std::vector<std::string> checks;
  std::size_t left_out = 0;
  for (const Annotation& annotation : annotations_of(result, options, "sarif")) {
    if (annotation.place.file.empty()) {
      notify(annotation.level, annotation.message);
    } else if (results.size() == kMostResults && !options.all) {
      ++left_out;
    } else {
      if (!contains(checks, annotation.check)) rules.push_back(sarif_rule(checks.emplace_back(annotation.check)));
      results.push_back(sarif_result(annotation));
    }
  }
  if (left_out > 0) notify(Level::warning, fmt::format("{} more results were left out; --all keeps them", left_out));

  Json run;
  run["tool"]["driver"] = {{"name", "rcg"}, {"semanticVersion", RCG_VERSION}, {"rules", std::move(rules)}};
  run["invocations"].push_back(
      {{"executionSuccessful", true}, {"toolExecutionNotifications", std::move(notifications)}});
  run["columnKind"] = "unicodeCodePoints";
  run["results"] = std::move(results);
  Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return json_text(log);
}

}  // namespace rcg::report
