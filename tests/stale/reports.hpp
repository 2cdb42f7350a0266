#pragma once

#include <string>
#include <vector>

#include "e2e/rcg.hpp"

namespace rcg::e2e {

inline void turn_on_every_kind(const TempFolder& folder) {
  folder.write(".rcg/config.yaml",
               "diagnostics: {stale_fact: warning, missing_path: warning, missing_script: warning}\n");
}

// The diagnostics about stale statements.
inline json stale_in(const TempFolder& folder, const std::vector<std::string>& arguments = {"check"}) {
  json found = json::array();
  const json report = json_of(folder, arguments);
  for (const json& each : report.at("diagnostics")) {
    if (each.contains("kind")) found.push_back(each);
  }
  return found;
}

// "KIND FILE:LINE" for each.
inline std::vector<std::string> places_of(const json& diagnostics) {
  std::vector<std::string> places;
  for (const json& each : diagnostics) {
    places.push_back(each.at("kind").get<std::string>() + ' ' + each.at("file").get<std::string>() + ':' +
                     each.at("line").dump());
  }
  return places;
}

inline std::vector<std::string> codes_in(const TempFolder& folder,
                                         const std::vector<std::string>& arguments = {"check"}) {
  return each(json_of(folder, arguments).at("diagnostics"), "code");
}

}  // namespace rcg::e2e
