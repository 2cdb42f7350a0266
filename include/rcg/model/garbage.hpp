#pragma once

#include <cstddef>
#include <cstdint>

namespace rcg {

// What a collection of the store's garbage did.
struct Collection {
  struct Tally {
    std::size_t removed = 0;
    std::size_t kept = 0;
  };

  Tally commits;
  Tally snapshots;
  Tally extractions;
  Tally subtrees;
  Tally log_steps;
  std::size_t replies_kept = 0;
  std::uintmax_t bytes_before = 0;
  std::uintmax_t bytes_after = 0;
};

}  // namespace rcg
