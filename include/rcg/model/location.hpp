#pragma once

#include <string>

#include "rcg/model/place.hpp"

namespace rcg {

// "AGENTS.md:3", or the file alone if the place is all of it.
inline std::string location_of(const Place& place) {
  return place.line > 0 ? place.file + ':' + std::to_string(place.line) : place.file;
}

}  // namespace rcg
