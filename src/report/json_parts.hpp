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

Json rule_json(const Corpus& corpus, const Side& side);
Json finding_json(const Corpus& corpus, const Finding& finding);

inline Json diagnostics_json(const std::vector<Diagnostic>& diagnostics) {
  return array_of(diagnostics, [](const Diagnostic& diagnostic) {
    Json json = place_json(diagnostic.place);
    json["level"] = rcg::name_of(diagnostic.level);
    json["code"] = diagnostic.code;
    json["message"] = diagnostic.message;
    if (!diagnostic.kind.empty()) json["kind"] = diagnostic.kind;
    if (!diagnostic.evidence.file.empty()) json["evidence"] = place_json(diagnostic.evidence);
    for (const Correction& each : diagnostic.corrections) {
      json["corrections"].push_back({{"line", each.line},
                                     {"column", each.column},
                                     {"end_line", each.end_line},
                                     {"end_column", each.end_column},
                                     {"was", each.was},
                                     {"replacement", each.replacement}});
    }
    return json;
  });
}

inline std::string json_document(const Json& fields) {
  constexpr int kSchema = 1;
  Json json{{"schema", kSchema}};
  json.update(fields);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace rcg::report
