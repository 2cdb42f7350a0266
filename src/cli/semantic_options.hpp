#pragma once

#include <optional>
#include <string>

#include "cli/command_line.hpp"
#include "cli/model_options.hpp"
#include "rcg/semantic/settings.hpp"

namespace rcg::cli {

// --semantic, and the options that choose its models and thresholds.
struct SemanticOptions {
  bool enabled = false;
  std::optional<std::string> embedder;
  std::optional<std::string> judge;
  std::optional<double> min_similarity;
  std::optional<double> min_confidence;
  std::optional<std::string> pairs_log;

  void declare(Arguments& arguments);
  // No value unless one of these options was given.
  std::optional<rcg::semantic::Settings> settings(const ModelOptions& models) const;
};

}  // namespace rcg::cli
