#pragma once

#include <algorithm>
#include <string>

#include "rcg/model/statement.hpp"
#include "rcg/support/hash.hpp"

namespace rcg::engine {

// The same whichever side comes first. An override has another than the conflict of the same two.
inline std::string finding_id_of(const Statement& a, const Statement& b, bool is_ranked = false) {
  const auto [low, high] = std::minmax(a.id, b.id);
  return content_hash(low + high + (is_ranked ? ">" : ""));
}

}  // namespace rcg::engine
