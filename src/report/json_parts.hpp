#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "rcg/model/names.hpp"

// What all JSON reports have in common.
namespace rcg::report {

using Json = nlohmann::ordered_json;

// Adding zero turns -0 into 0.
inline double rounded(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

inline Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class Range, class Convert>
Json array_of(const Range& range, Convert convert) {
  Json array = Json::array();
  for (const auto& item : range) array.push_back(convert(item));
  return array;
}

inline Json place_json(const Place& place) {
  return {{"file", place.file}, {"line", place.line}, {"end_line", place.end_line}};
}

// Its place, columns, kind and id.
Json statement_json(const Statement& statement);
// The same, with its scope.
Json copy_json(const Statement& statement);
Json rule_json(const Corpus& corpus, const Side& side);
Json finding_json(const Corpus& corpus, const Finding& finding);
Json diagnostics_json(const std::vector<Diagnostic>& diagnostics);

// Indented, and valid UTF-8 whatever its strings hold.
std::string json_text(const Json& json);
// The same, with the version of rcg's own schema before the `fields`.
std::string json_document(const Json& fields);

}  // namespace rcg::report
