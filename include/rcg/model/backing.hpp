#pragma once

#include <cstdint>
#include <string>

#include "rcg/model/place.hpp"

namespace rcg {

// What the repository says of the two sides of a finding. It depends on more than the rules, so no snapshot holds it.
struct Backing {
  enum class Pick : std::uint8_t { neither, a, b };

  Pick borne_out = Pick::neither;
  Place evidence;  // from the top of the repository
  Pick newer = Pick::neither;
  std::string commit;  // that wrote the newer side; empty if none has yet
};

}  // namespace rcg
