#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rcg/extract/extractor.hpp"

namespace rcg::extract {

// For `Origin::passage`. `lead_in` is the same hash of the passage's parent, if it has one.
std::string hash_of(const Passage& passage, std::string_view lead_in, bool is_under_title);

// The statements of a file's earlier version, by the passage that they came from.
class Reuse {
 public:
  explicit Reuse(const Earlier& earlier);

  // Appends those of the passage with this hash, moved to `line`. False if there was no such passage.
  bool take(const std::string& hash, int line, std::vector<Statement>& statements) const;

 private:
  std::span<const Statement> statements_;
  std::unordered_map<std::string_view, const Origin*> origins_;
};

}  // namespace rcg::extract
