#pragma once

#include <cstddef>
#include <optional>

#include "rcg/diff/diff.hpp"

namespace rcg::commands {

// Finds in the base of a diff what a rule or finding of its head continues.
struct Lineage {
  struct Origin {
    std::size_t index = 0;
    const char* event = nullptr;  // "moved", "copied", "changed", or null if it was left as it was
  };

  const Snapshot& base;
  const Snapshot& head;
  const diff::Diff& diff;

  std::optional<Origin> of_rule(std::size_t rule) const;
  std::optional<Origin> of_finding(std::size_t finding) const;
};

}  // namespace rcg::commands
