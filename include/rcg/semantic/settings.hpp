#pragma once

#include <optional>
#include <string>

namespace rcg::semantic {

// Only the user sets these, never a repository.
struct Settings {
  // PROVIDER[:MODEL]
  std::string embedder = "local";
  std::string judge = "local";
  // Without a value, what suits the judge.
  std::optional<double> min_similarity;
  std::optional<double> min_confidence;
  std::string pairs_log;  // a file; empty: none
};

}  // namespace rcg::semantic
