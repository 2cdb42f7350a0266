#pragma once

#include <algorithm>

#include "rcg/support/text.hpp"

namespace rcg::checks {

// Whether one folder, as written, may be the other seen from elsewhere: `src/api/` and `web/src/api/`.
inline bool may_be_one_folder(std::string_view a, std::string_view b) {
  const auto plain = [](std::string_view folder) {
    auto parts = split(folder, '/');
    std::erase_if(parts,
                  [](std::string_view part) { return part.empty() || part == "." || part == ".." || part == "@"; });
    return parts;
  };
  const auto ours = plain(a);
  const auto theirs = plain(b);
  const auto [our_rest, their_rest] = std::mismatch(ours.rbegin(), ours.rend(), theirs.rbegin(), theirs.rend());
  return our_rest == ours.rend() || their_rest == theirs.rend();
}

}  // namespace rcg::checks
