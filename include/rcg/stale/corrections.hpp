#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/diagnostic.hpp"

namespace rcg::stale {

// Whether its corrections go before the others': a lagging copy takes whole lines, which may hold the other faults.
inline bool is_corrected_first(const Diagnostic& diagnostic) { return diagnostic.kind == "mirror"; }

// Makes the corrections of many diagnostics to one file, and changes no other byte.
class CorrectedFile {
 public:
  explicit CorrectedFile(std::string bytes);

  // All of them or none: false if the file does not hold what one replaces, or one overlaps an earlier one.
  bool apply(const std::vector<Correction>& corrections);
  std::string bytes() const;

 private:
  struct Edit {
    std::size_t start = 0;
    std::size_t end = 0;
    std::string text;

    auto operator<=>(const Edit&) const = default;
  };

  std::size_t offset_of(int line, int column) const;

  std::string bytes_;
  std::vector<std::size_t> line_starts_;
  std::vector<Edit> edits_;
};

}  // namespace rcg::stale
